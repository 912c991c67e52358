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
