"""How the matches and their clocks are doing, for Prometheus."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Min
from prometheus_client import Metric
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily

from games.clocks import outages
from games.models import Tally
from games.scheduler import health

SETTLED_AFTER = timedelta(minutes=5)
"""The age at which a move has long been committed, and can be counted once and for all."""


def of_matches(now: datetime) -> Iterator[Metric]:
    moves, timeouts = moves_and_timeouts(now)
    yield CounterMetricFamily("turnpost_moves", "Moves stored, whoever made them.", moves)
    yield CounterMetricFamily("turnpost_timeouts", "Turns that ran out of time.", timeouts)
    lag = health.scheduler_lag(now)
    yield GaugeMetricFamily(
        "turnpost_sweep_lag_seconds",
        "Since the last sweep.",
        lag.total_seconds() if lag else float("inf"),
    )
    oldest = health.overdue_seats(now).aggregate(at=Min("deadline"))["at"] or now
    yield GaugeMetricFamily(
        "turnpost_overdue_seconds",
        "Since the oldest deadline that is not applied yet.",
        (now - oldest).total_seconds(),
    )
    yield GaugeMetricFamily(
        "turnpost_failing_catch_ups",
        "Vacations and deletions that could not reach one of their matches.",
        health.failing_catch_ups(now).count(),
    )


def of_clocks(now: datetime) -> Iterator[Metric]:
    """Say whether the clocks run. It writes nothing, since it matters most when nothing can."""
    yield GaugeMetricFamily(
        "turnpost_clocks_held",
        "Whether every clock is held, since players cannot move.",
        outages.is_ongoing(now),
    )
    yield GaugeMetricFamily(
        "turnpost_sweeps_taken_over",
        "Whether a web server sweeps, since Celery does not.",
        health.heartbeat().has_stand_in(now),
    )


@transaction.atomic
def moves_and_timeouts(now: datetime) -> tuple[int, int]:
    """Count the moves and timeouts that there have ever been, whichever process made them."""
    tally, _ = Tally.objects.select_for_update().get_or_create(id=1)
    if (settled := now - SETTLED_AFTER) > tally.until:
        moves, timeouts = health.count_moves_and_timeouts(at__gt=tally.until, at__lte=settled)
        tally.moves, tally.timeouts = tally.moves + moves, tally.timeouts + timeouts
        tally.until = settled
        tally.save()
    moves, timeouts = health.count_moves_and_timeouts(at__gt=tally.until)
    return tally.moves + moves, tally.timeouts + timeouts
