"""Confirms an ETag without Django's handler. When in doubt, it leaves the request to Django."""

import re
from typing import NamedTuple
from uuid import UUID

import store
from accounts.devices import authentication, limits
from accounts.models import Device
from accounts.preferences import language
from games.matches import loading
from games.matches.reading import showing
from games.models import Match
from games.players import home
from webapi.problems import Unauthenticated
from webapi.routing import etags

_HOME = re.compile(r"/api/v1/me/(summary|overview)")
_UUID = r"(?i:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"
_MATCH = re.compile(rf"/api/v1/matches/({_UUID})(/updates)?")
_VALID_QUERY = re.compile(r"(after=[0-9]{0,9})?")
_CACHE_BUSTER = re.compile(r"(^|&)_=[^&]*")
"""React Native and jQuery add `_=<time>` to a request that must not be cached."""


class Polled(NamedTuple):
    route: str
    """As the logs and metrics name it."""
    match_id: UUID | None = None


def polled(path: str, query: str) -> Polled | None:
    """What this asks for, if its ETag can be confirmed here."""
    if _HOME.fullmatch(path):
        return Polled(path)
    query = _CACHE_BUSTER.sub("", query).strip("&")
    if (found := _MATCH.fullmatch(path)) and _VALID_QUERY.fullmatch(query):
        return Polled(f"/api/v1/matches/<id>{found[2] or ''}", UUID(found[1]))
    return None


def confirm(what: Polled, *, authorization: str, if_none_match: str) -> str | None:
    """The caller's ETag, if it still holds. The request is then counted, and may be `Throttled`."""
    try:
        device, rows = _read(what, authorization)
    except Unauthenticated:
        return None
    language.activate_chosen(device.user)
    # Noting the token's use is a write, which might wait.
    etag = _current_etag(what, device, rows) if device.was_seen_lately else None
    if held := etag and etags.as_held(etag, if_none_match):
        limits.REQUESTS.take(by=device.id)
    return held or None


def _read(what: Polled, authorization: str) -> tuple[Device, list[Match]]:
    """The caller and the match, in one round trip."""
    if not what.match_id:
        return authentication.find_device(authorization, authentication.WITH_REVISION), []
    token_hash = authentication.token_hash(authorization)
    devices, rows = store.select_together(
        authentication.BRIEF, showing.FOR_ETAG.rows, token_hash=token_hash, match_id=what.match_id
    )
    return authentication.require_live(devices), rows


def _current_etag(what: Polled, device: Device, rows: list[Match]) -> str | None:
    if not what.match_id:
        return home.etag(device)
    return next((showing.etag(match, viewer=device.user) for match in loading.gathered(rows)), None)
