"""The scheduler's records: heartbeats, outages and running totals."""

from datetime import UTC, datetime, timedelta

from django.db import models

from accounts.models import User
from games.models.seats import Seat


class Heartbeat(models.Model):
    """One row: when each part that a match depends on last showed that it works."""

    at = models.DateTimeField(null=True)
    web_at = models.DateTimeField(null=True, help_text="Null if the web servers have no heartbeat.")
    # Each side says when its next beat will be overdue, since their settings may differ.
    next_by = models.DateTimeField(null=True)
    web_next_by = models.DateTimeField(null=True)
    outage_since = models.DateTimeField(null=True, help_text="While not all of them beat.")
    no_room_until = models.DateTimeField(null=True, help_text="After a write found the disk full.")

    public_url = models.TextField(blank=True, help_text="The one that is probed, if any.")
    public_at = models.DateTimeField(
        null=True, help_text="Null until the URL has answered, and after staff overrule the probe."
    )
    public_next_by = models.DateTimeField(null=True)
    public_error = models.TextField(blank=True, help_text="Why the last probe failed.")

    celery_at = models.DateTimeField(null=True, help_text="`at` counts a stand-in's sweeps too.")
    celery_next_by = models.DateTimeField(null=True)
    stand_in_until = models.DateTimeField(null=True, help_text="While a web server sweeps for it.")

    def __str__(self) -> str:
        return "The server's clocks"

    def lacks_room(self, now: datetime) -> bool:
        return bool(self.no_room_until and now < self.no_room_until)

    def misses_public_url(self, now: datetime) -> bool:
        return bool(self.public_next_by and self.public_next_by < now)

    def has_stand_in(self, now: datetime) -> bool:
        """Whether a web server is sweeping in Celery's place."""
        is_celery_back = self.celery_next_by and now <= self.celery_next_by
        return bool(self.stand_in_until and now <= self.stand_in_until and not is_celery_back)


class Outage(models.Model):
    """A gap between heartbeats, which no player's clock is charged for."""

    start = models.DateTimeField()
    end = models.DateTimeField(db_index=True)
    affects_until = models.DateTimeField(
        null=True, help_text="For a short one: a later deadline stays as it is."
    )
    settled = models.BooleanField(default=False, help_text="Every clock has been given it back.")
    staff = models.ForeignKey(
        User,
        models.PROTECT,
        "+",
        null=True,
        db_index=False,
        help_text="Who declared it, if the server did not see it. Each clock then gets all of it.",
    )
    reason = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Outage from {self.start:%d %b %H:%M} to {self.end:%d %b %H:%M} UTC"

    def lost_by(self, seat: Seat) -> timedelta | None:
        """Return the time that the seat's clock has still to get back."""
        if not (seat.deadline and seat.counted_from and seat.counted_from < self.end):
            return None
        is_far_off = self.affects_until and (seat.bank_from or seat.deadline) > self.affects_until
        if seat.deadline < self.start or is_far_off:
            return None
        return self.end - (self.start if self.staff_id else max(self.start, seat.counted_from))


class Tally(models.Model):
    """One row: the moves and timeouts up to a moment, so that metrics never count a whole table."""

    until = models.DateTimeField(default=datetime(1970, 1, 1, tzinfo=UTC))
    moves = models.BigIntegerField(default=0)
    timeouts = models.BigIntegerField(default=0)
