"""The gateway's part in answering "nothing has changed"."""

import re
from functools import partial

from django.http import HttpResponse, HttpResponseNotModified

from config.server import adapter, lookup
from config.server.adapter import Environ
from games.live import unchanged
from games.live.unchanged import Polled
from webapi import database
from webapi.http.middleware import PRIVATE
from webapi.i18n import languages

# React Native and jQuery add `_=<time>` to a request that must not be cached.
_CACHE_BUSTER = re.compile(r"(^|&)_=[^&]*")


def asked_by(environ: Environ) -> Polled | None:
    """Return what a request polls, if the gateway can confirm its ETag."""
    if environ["REQUEST_METHOD"] != "GET" or '"' not in environ.get("HTTP_IF_NONE_MATCH", ""):
        return None
    route, declared, match_id = lookup.find(environ)
    # An unusual spelling is left to Django.
    if not (poll := declared.poll) or (path := environ["PATH_INFO"]).endswith("/"):
        return None
    if poll.rows and not (match_id and str(match_id) in path.lower().split("/")):
        return None
    query = _CACHE_BUSTER.sub("", environ["QUERY_STRING"]).strip("&")
    if poll.query and not poll.query.fullmatch(query):
        return None
    return Polled(f"/{route}", poll, match_id)


def confirm(polled: Polled, environ: Environ) -> str | None:
    """Return the caller's ETag if it still holds. This reads the database, so needs a thread."""
    given = {
        "authorization": environ.get("HTTP_AUTHORIZATION", ""),
        "if_none_match": environ["HTTP_IF_NONE_MATCH"],
    }
    try:
        with languages.override(languages.from_header(environ.get("HTTP_ACCEPT_LANGUAGE", ""))):
            return adapter.with_database(partial(unchanged.confirm, polled, **given))
    except database.OUTAGES as error:
        raise database.unavailable(error) from None


def not_modified(etag: str) -> HttpResponse:
    return HttpResponseNotModified(headers={"ETag": etag, **PRIVATE})
