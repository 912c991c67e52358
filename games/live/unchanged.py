"""Confirms an ETag without Django's handler. When in doubt, it leaves the request to Django."""

from typing import Any, NamedTuple
from uuid import UUID

import store
from accounts.devices import authentication, limits
from accounts.models import Device
from accounts.preferences import language
from webapi.http.serving import Poll
from webapi.problems import Unauthenticated
from webapi.routing import etags


class Polled(NamedTuple):
    route: str
    """The route as the logs and metrics name it."""
    poll: Poll
    match_id: UUID | None


def confirm(what: Polled, *, authorization: str, if_none_match: str) -> str | None:
    """Return the caller's ETag if it still holds. That counts as a request, so may be throttled."""
    try:
        device, *rows = _read(what, authorization)
    except Unauthenticated:
        return None
    language.activate_chosen(device.user)
    # Noting the token's use is a write, which might wait.
    etag = what.poll.etag(device, *rows) if device.was_seen_lately else None
    if held := etag and etags.as_held(etag, if_none_match):
        limits.REQUESTS.take(by=device.id)
    return held or None


def _read(what: Polled, authorization: str) -> tuple[Device] | tuple[Device, Any]:
    """Read the caller's device, and any rows that the poll asks for, in one round trip."""
    if not what.poll.rows:
        return (authentication.find_device(authorization, authentication.WITH_REVISION),)
    token_hash = authentication.token_hash(authorization)
    devices, rows = store.select_together(
        authentication.BRIEF, what.poll.rows, token_hash=token_hash, match_id=what.match_id
    )
    return authentication.require_live(devices), rows
