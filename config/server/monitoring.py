"""What a load balancer and Prometheus ask."""

import logging
import os
import re
from collections.abc import Iterator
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
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from config.server import heartbeat
from games.clocks import outages
from games.scheduler import health
from turnpost import subjects
from webapi.observability import logs
from webapi.observability.observing import REQUESTS

logger = logging.getLogger(__name__)

PATHS = re.compile(r"/(healthz|readyz|metrics)/?$")
MARK = "X-Turnpost"
"""A header of `/healthz`, by which the probe tells us from a page of the proxy's.

It holds `ok`, or the setting that would turn away a move which came by the same way.
"""


class CommonMiddlewareForAnyHost(CommonMiddleware):
    """Lets monitors name a server by its address. Their answers hold no link to be poisoned."""

    def process_request(self, request: HttpRequest) -> Any:
        return None if PATHS.match(request.path_info) else super().process_request(request)


def healthz(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "ok"}, headers={MARK: _setting_in_the_way(request) or "ok"})


def _setting_in_the_way(request: HttpRequest) -> str:
    """Name the setting that would turn this request away if a player, not a monitor, sent it."""
    try:
        request.get_host()
    except DisallowedHost:
        return "ALLOWED_HOSTS"
    is_redirected = settings.SECURE_SSL_REDIRECT and not request.is_secure()
    return "TURNPOST_HTTPS_ONLY" if is_redirected else ""


@never_cache
def readyz(request: HttpRequest) -> JsonResponse:
    """Say whether the database works. A late scheduler is reported, but leaves the server ready."""
    reason = "The database cannot be read."
    try:
        lag = health.scheduler_lag(timezone.now())
        reason = "The database can be read, but not written to."
        heartbeat.write()
        now = timezone.now()
        is_held, has_stand_in = outages.is_ongoing(now), health.heartbeat().has_stand_in(now)
    except Error as error:
        logger.error("%s %s", reason, logs.describe(error))
        return JsonResponse({"status": "unavailable", "reason": reason}, status=503)
    return JsonResponse(
        {
            "status": "ok",
            "scheduler_lag_seconds": None if lag is None else round(lag.total_seconds(), 1),
            "scheduler_stale": health.is_stale(lag),
            "clocks_held": is_held,
            "sweeps_taken_over": has_stand_in,
        }
    )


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
    registry.register(_Subjects())
    return HttpResponse(generate_latest(registry), CONTENT_TYPE_LATEST)


class _Subjects(Collector):
    """The subjects' metrics. They come from the database, so every server gives the same."""

    def collect(self) -> Iterator[Metric]:
        is_up = True
        for read in (each for subject in subjects.installed() for each in subject.metrics):
            try:
                yield from list(read(timezone.now()))
            except Error:
                is_up = False
            except Exception:
                logger.exception("A subject's metrics failed.")
        yield GaugeMetricFamily("turnpost_database_up", "Whether it answers.", is_up)
