"""How the whole server is doing, for staff and for monitors. It holds nothing of any table."""

from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.db.models import Count, Q, QuerySet

from games.models import CatchUp, Heartbeat, JournalEntry, Match, Move, Seat

DAY = timedelta(days=1)
FAILING = Q(clock_failures__gt=0)


class Day(NamedTuple):
    day: date
    moves: int
    timeouts: int


def heartbeat() -> Heartbeat:
    return Heartbeat.objects.first() or Heartbeat()


def scheduler_lag(now: datetime) -> timedelta | None:
    """Return the time since the last sweep, whoever made it, if there has been one."""
    return now - at if (at := heartbeat().at) else None


def celery_lag(now: datetime) -> timedelta | None:
    return now - at if (at := heartbeat().celery_at) else None


def why_clocks_are_held(now: datetime) -> str:
    """Name the cause of an outage that is going on, for staff and the log."""
    beat = heartbeat()
    if beat.lacks_room(now):
        return "The database has run out of room."
    if beat.web_next_by and beat.web_next_by < now:
        return "No web server can take a move."
    if beat.misses_public_url(now):
        return f"{beat.public_url} does not reach this server. {beat.public_error}".strip()
    if beat.next_by and beat.next_by < now:
        return "The scheduler is not running."
    return "They will run again with the next heartbeat."


def is_stale(lag: timedelta | None) -> bool:
    return lag is None or lag.total_seconds() > max(60, 3 * settings.TURNPOST_SWEEP_SECONDS)


def overdue_seats(now: datetime) -> QuerySet[Seat]:
    return Seat.objects.filter(deadline__lte=now)


def failing_catch_ups(now: datetime) -> QuerySet[CatchUp]:
    return CatchUp.objects.filter(user__retry_at__gt=now)


def live_matches() -> dict[str, tuple[int, ...]]:
    """Count each game's open, active and paused matches."""
    statuses = (Match.Status.OPEN, Match.Status.ACTIVE, Match.Status.PAUSED)
    live = Match.objects.filter(status__in=statuses).values_list("game")
    counts = {status.value: Count("id", filter=Q(status=status)) for status in statuses}
    return {row[0]: row[1:] for row in live.annotate(**counts)}


def count_moves_and_timeouts(**when: datetime) -> tuple[int, int]:
    timeouts = JournalEntry.objects.filter(kind=JournalEntry.Kind.TIMED_OUT, **when)
    return Move.objects.filter(**when).count(), timeouts.count()


def recent_days(now: datetime, count: int) -> list[Day]:
    return [_day(now.date() - back * DAY, now) for back in reversed(range(count))]


def _day(day: date, now: datetime) -> Day:
    key, start = f"overview:{day}", datetime.combine(day, time(), UTC)
    found: Day | None = cache.get(key)
    if found is None:
        found = Day(day, *count_moves_and_timeouts(at__gte=start, at__lt=start + DAY))
        # A past day does not change, so a busy server counts it seldom.
        if day < now.date() and found.moves > 10_000:
            cache.set(key, found, DAY.total_seconds())
    return found
