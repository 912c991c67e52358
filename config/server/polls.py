"""Confirms an ETag without Django's handler. When in doubt, it leaves the request to Django."""

import re
from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpResponse, HttpResponseNotModified

import store
from accounts.devices import authentication, limits
from accounts.models import Device
from accounts.preferences import language
from config.server import adapter, lookup
from config.server.adapter import Environ
from config.server.lookup import Found
from webapi import database
from webapi.http.middleware import PRIVATE
from webapi.http.serving import Poll
from webapi.i18n import languages
from webapi.problems import Unauthenticated
from webapi.routing import etags

# React Native and jQuery add `_=<time>` to a request that must not be cached.
_CACHE_BUSTER = re.compile(r"(^|&)_=[^&]*")


def asked_by(environ: Environ) -> Found | None:
    """Return the route that a request polls, if the gateway can confirm its ETag."""
    if environ["REQUEST_METHOD"] != "GET" or '"' not in environ.get("HTTP_IF_NONE_MATCH", ""):
        return None
    found = lookup.find(environ)
    # An unusual spelling is left to Django.
    if not (poll := found.serving.poll) or (path := environ["PATH_INFO"]).endswith("/"):
        return None
    if poll.rows and not (found.id and str(found.id) in path.lower().split("/")):
        return None
    query = _CACHE_BUSTER.sub("", environ["QUERY_STRING"]).strip("&")
    return None if poll.query and not poll.query.fullmatch(query) else found


def confirm(polled: Found, environ: Environ) -> str | None:
    """Run `held_etag` as a view is run: in the reader's language, and with a 503 for an outage."""
    try:
        with languages.override(languages.from_header(environ.get("HTTP_ACCEPT_LANGUAGE", ""))):
            return adapter.with_database(partial(held_etag, polled, environ))
    except database.OUTAGES as error:
        raise database.unavailable(error) from None


def held_etag(polled: Found, environ: Environ) -> str | None:
    """Return the caller's ETag if it still holds. That counts as a request, so may be throttled."""
    poll = polled.serving.poll
    assert poll
    try:
        device, *rows = _read(poll, polled.id, environ.get("HTTP_AUTHORIZATION", ""))
    except Unauthenticated:
        return None
    language.activate_chosen(device.user)
    # Noting the token's use is a write, which might wait.
    etag = poll.etag(device, *rows) if device.was_seen_lately else None
    if held := etag and etags.as_held(etag, environ["HTTP_IF_NONE_MATCH"]):
        limits.REQUESTS.take(by=device.id)
    return held or None


def not_modified(etag: str) -> HttpResponse:
    return HttpResponseNotModified(headers={"ETag": etag, **PRIVATE})


def _read(poll: Poll, id: UUID | None, authorization: str) -> tuple[Device] | tuple[Device, Any]:
    """Read the caller's device, and any rows that the poll asks for, in one round trip."""
    if not poll.rows:
        return (authentication.find_device(authorization, authentication.WITH_REVISION),)
    token_hash = authentication.token_hash(authorization)
    devices, rows = store.select_together(
        authentication.BRIEF, poll.rows, token_hash=token_hash, match_id=id
    )
    return authentication.require_live(devices), rows
