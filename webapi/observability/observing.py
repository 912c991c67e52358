"""Gives each request an id, a log line and a place in the metrics."""

import logging
import random
import re
import time
from functools import cache
from http import HTTPMethod
from typing import Any

from django.http import HttpRequest, HttpResponse
from prometheus_client import Histogram

from webapi.http.middleware import Handler
from webapi.observability import logs

logger = logging.getLogger("turnpost.requests")

REQUESTS = Histogram(
    "turnpost_request_seconds",
    "Requests, and the time spent on them.",
    ["method", "route", "status"],
    buckets=(0.005, 0.01, 0.025, 0.1, 0.25, 1, 5),
)
_series = cache(REQUESTS.labels)
_METHODS = frozenset(HTTPMethod)
_GIVEN_ID = re.compile(r"[\w.-]{8,64}", re.ASCII)


def observe(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        began, own_id = time.perf_counter(), request_id_for(request.META)
        request.META[logs.REQUEST_ID] = own_id  # Django logs a 5xx after this has returned.
        before = logs.request_id.set(own_id)
        try:
            response = get_response(request)
            response["X-Request-ID"] = own_id
            record(request.method, logs.route_of(request), response.status_code, began)
            return response
        finally:
            logs.request_id.reset(before)

    return middleware


def request_id_for(environ: dict[str, Any]) -> str:
    given: str = environ.get("HTTP_X_REQUEST_ID", "")
    return given if _GIVEN_ID.fullmatch(given) else random.randbytes(8).hex()


def record(method: str | None, route: str, status: int, began: float) -> None:
    method, seconds = method if method in _METHODS else "other", time.perf_counter() - began
    _series(method, route, status).observe(seconds)
    fields = {"method": method, "route": route, "status": status, "ms": round(seconds * 1000, 1)}
    logger.info("Request", extra={"fields": fields})
