"""Finds a request's route on the event loop, to learn its lane and poll before Django runs."""

import re
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.core.exceptions import SynchronousOnlyOperation
from django.http import Http404
from django.urls import resolve
from django.urls.resolvers import RoutePattern

from config.server.adapter import Environ
from webapi.http import serving
from webapi.http.lanes import CALLER, SQLITE_WRITES, Lane
from webapi.http.serving import Serving

MOST_CACHED, LONGEST_CACHED = 1000, 200

_IS_SQLITE = settings.DATABASES["default"]["ENGINE"] == "config.database.sqlite"
_ID = re.compile(r"/[0-9a-fA-F]{8}(?:-?[0-9a-fA-F]{4}){3}-?[0-9a-fA-F]{12}")
_ANY_ID = f"/{UUID(int=0)}"
_pattern = cache(RoutePattern)


class Found(NamedTuple):
    route: str
    """The route as the logs and metrics name it."""
    serving: Serving
    id: UUID | None
    """The id that divides its lane, such as a match's, in whatever spelling it came."""


def find(environ: Environ) -> Found:
    """Return the request's route and what it declares. An unknown path gets the defaults."""
    path = environ["PATH_INFO"].encode("latin-1").decode(errors="replace")
    if path.startswith("/api/"):
        path = path.removesuffix("/")  # As `api_conventions` will.
    # With its ids all alike, a route is searched for once, however many matches there are.
    shape = _ID.sub(_ANY_ID, path)
    route, view = _cached(shape) if len(shape) <= LONGEST_CACHED else _resolve(shape)
    declared = serving.of(view, environ["REQUEST_METHOD"])
    if (part := declared.lane.by_part) and (matched := _pattern(route).match(path)):
        with suppress(KeyError, ValueError):
            return Found(route, declared, UUID(str(matched[2][part]).strip()))
    return Found(route, declared, None)


def is_read(environ: Environ) -> bool:
    return environ["REQUEST_METHOD"] in ("GET", "HEAD", "OPTIONS")


def lane_of(environ: Environ) -> Lane | None:
    """Return a request's lane, or None if it need not wait for any other."""
    if is_read(environ):
        return None
    found = find(environ)
    lane = found.serving.lane
    if _IS_SQLITE and lane.joins_sqlite and environ["PATH_INFO"].startswith("/api/"):
        return SQLITE_WRITES
    if found.id:
        return Lane(f"{lane.key} {found.id.hex}", lane.refusal, lane.seconds)
    if lane.by_part:  # The path names nothing, and will be refused.
        lane = CALLER
    if lane.by_token:
        token = environ.get("HTTP_AUTHORIZATION")
        return Lane(f"{lane.key} {token}", lane.refusal, lane.seconds) if token else None
    return lane


def _resolve(path: str) -> tuple[str, object]:
    try:
        found = resolve(path)
    except (Http404, SynchronousOnlyOperation):  # An app's converter may ask the database.
        return "", None
    return f"/{found.route}", found.func


_cached = lru_cache(MOST_CACHED)(_resolve)
