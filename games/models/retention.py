"""What deleted matches leave behind, so that profiles stay as they were."""

from django.db import models

from accounts.models import User


class PastRecord(models.Model):
    """How many deleted matches of one game a user played and won, with people or with bots."""

    user = models.ForeignKey(User, models.CASCADE, "past_records", db_index=False)
    game = models.CharField(max_length=64)
    with_people = models.BooleanField()
    played = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "game", "with_people"], name="one_past_record")
        ]


class PastMeetings(models.Model):
    """How a user did against one opponent, in their deleted matches of one game."""

    user = models.ForeignKey(User, models.CASCADE, "past_meetings", db_index=False)
    opponent = models.ForeignKey(User, models.CASCADE, "+")
    game = models.CharField(max_length=64)
    played = models.PositiveIntegerField(default=0)
    ahead = models.PositiveIntegerField(default=0)
    behind = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name_plural = "past meetings"
        constraints = [
            models.UniqueConstraint(fields=["user", "opponent", "game"], name="one_past_meeting")
        ]


class PastPace(models.Model):
    """How long a user's turns took in a deleted match. Only their latest few are kept."""

    user = models.ForeignKey(User, models.CASCADE, "past_paces")
    started_at = models.DateTimeField()
    seat_id = models.BigIntegerField(help_text="It orders matches that started at one moment.")
    turns = models.JSONField(help_text="Each turn's seconds, or null if it timed out.")
