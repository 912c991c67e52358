"""What brings people to a match."""

from django.db import models
from django.db.models import Q

from accounts.models import User


class Invitation(models.Model):
    """A seat held for somebody while it is pending. It changes under its match's lock."""

    class Status(models.TextChoices):
        PENDING = "pending"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"
        REMOVED = "removed", "Removed by the host, and kept out until invited"

    match = models.ForeignKey(
        "games.Match", models.CASCADE, related_name="invitations", db_index=False
    )
    user = models.ForeignKey(User, models.CASCADE, related_name="invitations")
    sender = models.ForeignKey(User, models.SET_NULL, null=True, related_name="invitations_sent")
    status = models.CharField(max_length=16, choices=Status, default=Status.PENDING)
    created_at = models.DateTimeField()
    declined_at = models.DateTimeField(null=True, help_text="It stays if they are invited again.")

    PENDING = Q(status=Status.PENDING)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "user"], name="invited_once")]


class QuickQueue(models.Model):
    """A lock for each game, so that two people who ask at once do not each open a lobby."""

    game = models.CharField(max_length=64, primary_key=True)
