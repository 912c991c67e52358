"""Chooses the lane in which a request waits, from what its route declares."""

from django.conf import settings

from config.server import lookup
from config.server.adapter import Environ
from webapi.http.lanes import CALLER, SQLITE_WRITES, Lane

_IS_SQLITE = settings.DATABASES["default"]["ENGINE"] == "config.database.sqlite"


def is_read(environ: Environ) -> bool:
    return environ["REQUEST_METHOD"] in ("GET", "HEAD", "OPTIONS")


def lane_of(environ: Environ) -> Lane | None:
    """Return a request's lane, or None if it need not wait for any other."""
    if is_read(environ):
        return None
    found = lookup.find(environ)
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
