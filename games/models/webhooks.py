"""The operator's webhooks, and the events that are queued for them."""

import base64
import secrets
import uuid
from datetime import timedelta

from django.db import models
from django.utils import timezone

from accounts.sending.models import Queued, queue_indexes

OLD_SECRET_LASTS = timedelta(days=7)


def new_secret() -> str:
    return f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"


class Webhook(models.Model):
    """A URL of the operator's that is told of events."""

    class Event(models.TextChoices):
        MATCH_STARTED = "match.started"
        MATCH_FINISHED = "match.finished"
        TURN_STARTED = "turn.started"
        LEAGUE_STARTED = "league.started"
        LEAGUE_FINISHED = "league.finished"
        REPORT_CREATED = "report.created"
        USER_DELETED = "user.deleted"

    url = models.CharField("URL", max_length=1000)
    events = models.JSONField()
    is_active = models.BooleanField(
        "active", default=True, help_text="While it is off, no event is kept for it."
    )
    secret = models.CharField(max_length=100, default=new_secret, editable=False)
    old_secret = models.CharField(max_length=100, blank=True, editable=False)
    old_secret_until = models.DateTimeField(null=True, editable=False)
    rests_until = models.DateTimeField(null=True, editable=False, help_text="After a 429.")
    error = models.TextField(blank=True, editable=False, help_text="If its receiver turned it off.")

    def __str__(self) -> str:
        return f"Webhook {self.id}"

    @property
    def is_changing_secret(self) -> bool:
        return self.old_secret_until is not None and timezone.now() < self.old_secret_until

    @property
    def secrets(self) -> list[str]:
        """The secrets that each request is signed with."""
        return [self.secret, self.old_secret] if self.is_changing_secret else [self.secret]


class WebhookDelivery(Queued):
    """One event for one webhook, written in the transaction that makes it true."""

    # Unchecked, so that deleting a webhook fails no move. The sweep drops a row that it leaves.
    webhook = models.ForeignKey(Webhook, models.CASCADE, "deliveries", db_constraint=False)
    message_id = models.UUIDField(default=uuid.uuid4, help_text="The same on every try.")
    event = models.CharField(max_length=32)
    data = models.JSONField()
    created_at = models.DateTimeField(db_index=True)

    class Meta:
        verbose_name_plural = "webhook deliveries"
        indexes = queue_indexes("webhook", "webhook")

    def __str__(self) -> str:
        return f"{self.event} {self.id}"
