import uuid

from django.db import models
from django.db.models import Q

from accounts.models import Device, User
from accounts.sending.models import Queued, queue_indexes


class Notice(models.Model):
    """A row of the outbox and of an inbox, written in the transaction that makes it true."""

    public_id = models.UUIDField(default=uuid.uuid4, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="notices", db_index=False)
    kind = models.CharField(max_length=32)
    match = models.UUIDField(null=True)
    key = models.CharField(max_length=100, blank=True, help_text="What it is withdrawn by.")
    address = models.EmailField(blank=True, help_text="For mail about the account itself.")
    message = models.CharField(max_length=32, help_text="Which text it has.")
    params = models.JSONField(default=dict, blank=True, help_text="What fills that text in.")
    created_at = models.DateTimeField(db_index=True)
    expires_at = models.DateTimeField(null=True, help_text="The deadline that it is about.")

    read = models.BooleanField(default=False)
    withdrawn = models.BooleanField(default=False, help_text="It is no longer true.")
    routed = models.BooleanField(default=False, help_text="Its deliveries have been made out.")

    class Meta:
        indexes = [
            models.Index(fields=["user", "id"], name="notice_inbox"),
            models.Index(fields=["user", "match"], condition=Q(read=False), name="notice_unread"),
            models.Index(fields=["key"], condition=Q(withdrawn=False), name="notice_key"),
            models.Index(fields=["id"], condition=Q(routed=False), name="notice_unrouted"),
        ]

    def __str__(self) -> str:
        return self.message.replace("_", " ").capitalize()


class Delivery(Queued):
    """One notice, on its way by one channel to one address."""

    HELD = "Quiet hours."

    notice = models.ForeignKey(Notice, models.CASCADE, related_name="deliveries")
    channel = models.CharField(max_length=16)
    # Unchecked, so that routing and signing out never wait for each other. It may be gone.
    device = models.ForeignKey(
        Device, models.DO_NOTHING, "+", null=True, db_constraint=False, db_index=False
    )

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = queue_indexes("delivery", "channel")

    def __str__(self) -> str:
        return f"Delivery {self.id} by {self.channel}"


class ResetRequest(models.Model):
    """Somebody asked for a password reset. It lasts until the queue has looked at it."""

    email_key = models.TextField()
