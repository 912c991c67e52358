from datetime import UTC, datetime

from django.db import models


class Heartbeat(models.Model):
    """One row: when the scheduler last swept."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Swept at {self.at}"


class Outage(models.Model):
    """A gap between heartbeats, which no player's clock is charged for."""

    start = models.DateTimeField()
    end = models.DateTimeField(db_index=True)
    settled = models.BooleanField(default=False, help_text="Every clock has been given it back.")

    def __str__(self) -> str:
        return f"Outage from {self.start} to {self.end}"


class Tally(models.Model):
    """One row: the moves and timeouts up to a moment, so that metrics never count a whole table."""

    until = models.DateTimeField(default=datetime(1970, 1, 1, tzinfo=UTC))
    moves = models.BigIntegerField(default=0)
    timeouts = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Tally until {self.until}"
