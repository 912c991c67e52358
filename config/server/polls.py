"""The gateway's part in answering "nothing has changed"."""

from functools import partial

from django.http import HttpResponse, HttpResponseNotModified

from config.server import adapter
from config.server.adapter import Environ
from games.live import unchanged
from games.live.unchanged import Polled
from webapi import database
from webapi.http.middleware import PRIVATE
from webapi.i18n import languages


def asked_by(environ: Environ) -> Polled | None:
    if environ["REQUEST_METHOD"] == "GET" and '"' in environ.get("HTTP_IF_NONE_MATCH", ""):
        return unchanged.polled(environ["PATH_INFO"], environ["QUERY_STRING"])
    return None


def confirm(polled: Polled, environ: Environ) -> str | None:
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
