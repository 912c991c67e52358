"""A match's moves, and the snapshots that are kept along the way."""

from django.db import models

from games.engine import codec
from games.models.matches import Match


class Move(models.Model):
    """One entry of a match's log. Database triggers refuse to change or delete it.

    They delete it themselves, with the rest of the log, when its finished match is deleted.
    """

    class By(models.TextChoices):
        PLAYER = "player"
        CLOCK = "clock"
        ORDERS = "orders"
        PLAN = "plan"
        BOT = "bot"
        STAFF = "staff"
        SYSTEM = "system"

    BY_ITS_PLAYER = (By.PLAYER, By.ORDERS, By.PLAN)

    pk = models.CompositePrimaryKey("match", "number")
    match = models.ForeignKey(Match, models.DO_NOTHING, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField(null=True)
    by = models.CharField(max_length=16, choices=By)
    action = models.JSONField()
    events = models.JSONField()
    format = models.PositiveSmallIntegerField(default=codec.FORMAT)
    at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["at"], name="move_at")]


class Checkpoint(models.Model):
    """The snapshot after every so many moves, so that a replay need not fold the whole log."""

    EVERY = 16

    pk = models.CompositePrimaryKey("match", "number")
    match = models.ForeignKey(Match, models.CASCADE, related_name="checkpoints", db_index=False)
    number = models.PositiveIntegerField()
    snapshot = models.JSONField(help_text="Only a cache, which may be missing.")
    format = models.PositiveSmallIntegerField(default=codec.FORMAT)
