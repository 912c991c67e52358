"""How the matches and their clocks are doing, for Prometheus."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Min
from prometheus_client import Metric
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily

from games.clocks import outages
from games.scheduler import health, totals


def of_matches(now: datetime) -> Iterator[Metric]:
    moves, timeouts = totals.moves_and_timeouts(now)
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
