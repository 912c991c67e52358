"""What a load balancer and Prometheus ask."""

import logging
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from operator import attrgetter
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.middleware.common import CommonMiddleware
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from accounts.notifications import channels, delivery
from accounts.sending.health import Health
from config.server import heartbeat
from games.clocks import outages
from games.scheduler import health, sending, totals
from webapi.observability import logs
from webapi.observability.observing import REQUESTS

logger = logging.getLogger(__name__)

PATHS = re.compile(r"/(healthz|readyz|metrics)/?$")
MARK = "X-Turnpost"
"""A header of `/healthz`, by which the probe tells us from a page of the proxy's.

It holds `ok`, or the setting that would turn away a move which came by the same way.
"""

_MEANINGS = {
    "clocks_held": "Whether every clock is held, since players cannot move.",
    "sweeps_taken_over": "Whether a web server sweeps, since Celery does not.",
}


class CommonMiddlewareForAnyHost(CommonMiddleware):
    """Monitors name a server by its address, and their answers hold no link to be poisoned."""

    def process_request(self, request: HttpRequest) -> Any:
        return None if PATHS.match(request.path_info) else super().process_request(request)


def healthz(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "ok"}, headers={MARK: _setting_in_the_way(request) or "ok"})


def _setting_in_the_way(request: HttpRequest) -> str:
    """Monitors are exempt from these two, and players are not."""
    try:
        request.get_host()
    except DisallowedHost:
        return "ALLOWED_HOSTS"
    is_redirected = settings.SECURE_SSL_REDIRECT and not request.is_secure()
    return "TURNPOST_HTTPS_ONLY" if is_redirected else ""


@never_cache
def readyz(request: HttpRequest) -> JsonResponse:
    """A late scheduler is reported, but is no reason to send this server no requests."""
    reason = "The database cannot be read."
    try:
        lag = health.scheduler_lag(timezone.now())
        reason = "The database can be read, but not written to."
        heartbeat.write()
        clocks = _state_of_clocks()
    except Error as error:
        logger.error("%s %s", reason, logs.describe(error))
        return JsonResponse({"status": "unavailable", "reason": reason}, status=503)
    return JsonResponse(
        {
            "status": "ok",
            "scheduler_lag_seconds": None if lag is None else round(lag.total_seconds(), 1),
            "scheduler_stale": health.is_stale(lag),
            **clocks,
        }
    )


def _state_of_clocks() -> dict[str, bool]:
    now = timezone.now()
    return {
        "clocks_held": outages.is_ongoing(now),
        "sweeps_taken_over": health.heartbeat().has_stand_in(now),
    }


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not (token := settings.TURNPOST_METRICS_TOKEN):
        raise Http404
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(given.strip(), token):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    registry = CollectorRegistry()
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(REQUESTS)
    registry.register(_Database())
    return HttpResponse(generate_latest(registry), CONTENT_TYPE_LATEST)


class _Database(Collector):
    """These are the same whichever server is asked."""

    def collect(self) -> Iterator[Metric]:
        try:
            found = list(self._read())
        except Error:
            found = []
        yield GaugeMetricFamily("turnpost_database_up", "Whether it answers.", bool(found))
        yield from found
        # Apart, since the others need a write, and these matter most when none is possible.
        with suppress(Error):
            for name, value in _state_of_clocks().items():
                yield GaugeMetricFamily(f"turnpost_{name}", _MEANINGS[name], value)

    def _read(self) -> Iterator[Metric]:
        now = timezone.now()
        senders = sending.health_of_senders(now)
        yield from _by_sender(senders)
        of_notices = (delivery.ROUTING, channels.EMAIL, *channels.for_push())
        outbox = [each for each in senders if each.name in of_notices]
        moves, timeouts = totals.moves_and_timeouts(now)
        yield CounterMetricFamily("turnpost_moves", "Moves stored, whoever made them.", moves)
        yield CounterMetricFamily("turnpost_timeouts", "Turns that ran out of time.", timeouts)
        lag, oldest = (
            health.scheduler_lag(now),
            health.overdue_seats(now).order_by("deadline").first(),
        )
        for name, meaning, value in (
            (
                "sweep_lag_seconds",
                "Since the last sweep.",
                lag.total_seconds() if lag else float("inf"),
            ),
            (
                "overdue_seconds",
                "Since the oldest deadline that is not applied yet.",
                (now - oldest.deadline).total_seconds() if oldest and oldest.deadline else 0,
            ),
            (
                "failing_catch_ups",
                "Vacations and deletions that could not reach one of their matches.",
                health.failing_catch_ups(now).count(),
            ),
            (
                "outbox_backlog",
                "Notices to route, and their deliveries that are due.",
                sum(each.backlog for each in outbox),
            ),
            (
                "outbox_failures",
                "Deliveries of notices that failed for good.",
                sum(each.failed for each in outbox),
            ),
        ):
            yield GaugeMetricFamily(f"turnpost_{name}", meaning, value)


def _by_sender(senders: list[Health]) -> Iterator[Metric]:
    figures: dict[str, tuple[str, Callable[[Health], float]]] = {
        "backlog": ("What is due or under way.", attrgetter("backlog")),
        "retries": ("What has failed, and will be tried again.", attrgetter("retries")),
        "oldest_seconds": ("The age of the backlog.", lambda s: s.oldest.total_seconds()),
        "oldest_retry_seconds": ("The retries' age.", lambda s: s.oldest_retry.total_seconds()),
        "failures": ("What failed for good.", attrgetter("failed")),
    }
    for name, (meaning, read) in figures.items():
        family = GaugeMetricFamily(f"turnpost_sending_{name}", meaning, labels=["sender"])
        for sender in senders:
            family.add_metric([sender.name], read(sender))
        yield family
