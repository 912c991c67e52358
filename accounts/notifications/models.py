import uuid

from django.db import models
from django.db.models import Q

from accounts.models import User


class Notice(models.Model):
    """A row of the outbox. It is written in the transaction that makes it true."""

    class Status(models.TextChoices):
        PENDING = "pending"
        SENT = "sent"
        CANCELLED = "cancelled"
        UNADDRESSED = "unaddressed", "No address"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=32)
    key = models.CharField(max_length=100, help_text="What it is about, and is cancelled by.")
    subject = models.TextField()
    text = models.TextField()
    created_at = models.DateTimeField(db_index=True)

    status = models.CharField(max_length=16, choices=Status, default=Status.PENDING)
    due_at = models.DateTimeField(help_text="The next try. Taking a lease moves it forward.")
    attempts = models.PositiveSmallIntegerField(default=0)
    sent_at = models.DateTimeField(null=True, blank=True)
    error = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(status="pending"), name="notice_due"),
            models.Index(fields=["key"], condition=Q(status="pending"), name="notice_key"),
        ]

    def __str__(self) -> str:
        return self.subject
