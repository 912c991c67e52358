from django.db import models
from django.db.models import Q
from django.utils import timezone

PENDING = Q(status="pending")
READY = PENDING & Q(is_ready=True)
RETRYING = PENDING & ~Q(error="")
FAILED = Q(status="failed")


class Queued(models.Model):
    """Something to send at least once.

    A pending row waits for `due_at`, and is then marked ready. Senders take the ready rows in the
    order of `send_by`. So a lease never reads past the rows that are held or wait for a retry.
    """

    class Status(models.TextChoices):
        PENDING = "pending"
        SENT = "sent"
        DROPPED = "dropped"
        FAILED = "failed"

    status = models.CharField(max_length=16, choices=Status, default=Status.PENDING)
    due_at = models.DateTimeField(
        default=timezone.now, help_text="The next try. Taking a lease moves it forward."
    )
    first_due_at = models.DateTimeField(default=timezone.now, help_text="Its age counts from here.")
    send_by = models.DateTimeField(default=timezone.now, help_text="The earliest goes first.")
    is_ready = models.BooleanField("ready", default=False, help_text="It is due, and not leased.")
    attempts = models.PositiveSmallIntegerField(default=0)
    sent_at = models.DateTimeField(null=True)
    reason = models.TextField(blank=True, help_text="Why it was dropped or is held.")
    error = models.TextField(blank=True, help_text="Of the last try that failed. It is kept.")

    id: int

    class Meta:
        abstract = True

    @property
    def why(self) -> str:
        error = self.error and f"Last error: {self.error}"
        return f"{self.reason} {error}".strip()


def queue_indexes(prefix: str, *sender: str) -> list[models.Index]:
    """List the indexes of a `Queued` model. `sender` is the column that says whose a row is."""
    return [
        models.Index(fields=[*sender, "due_at", "id"], condition=PENDING, name=f"{prefix}_due"),
        models.Index(fields=[*sender, "send_by", "id"], condition=READY, name=f"{prefix}_ready"),
        models.Index(fields=[*sender, "id"], condition=RETRYING, name=f"{prefix}_retrying"),
        models.Index(fields=[*sender, "id"], condition=FAILED, name=f"{prefix}_failed"),
    ]


def due_now() -> dict[str, object]:
    """Give the columns of a row that is to be sent afresh, at once."""
    now = timezone.now()
    times = {"due_at": now, "first_due_at": now}
    return {"status": Queued.Status.PENDING, "is_ready": True, "attempts": 0, **times}
