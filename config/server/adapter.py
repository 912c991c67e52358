"""Translates between granian's interface, RSGI, and Django's WSGI handler."""

import io
import select
import sys
from collections.abc import Callable
from contextlib import closing
from email.message import Message
from tempfile import NamedTemporaryFile
from typing import IO, Any, TypeVar

from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper

from webapi.routing.answers import EventStream

T = TypeVar("T")

Environ = dict[str, Any]
Body = bytes | EventStream[Any] | IO[bytes]
Answer = tuple[int, list[tuple[str, str]], Body]


def environ_of(scope: Any) -> Environ:
    headers: dict[str, str] = {}
    for name, text in scope.headers.items():
        # With underscores, a client could pass a header off as one that the proxy sets.
        if "_" not in name:
            name = "HTTP_" + name.upper().replace("-", "_")
            headers[name] = f"{headers[name]},{text}" if name in headers else text
    host, _, port = scope.server.rpartition(":")
    return headers | {
        "REQUEST_METHOD": scope.method,
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string.encode().decode("latin-1"),
        "CONTENT_TYPE": _media_type(headers.get("HTTP_CONTENT_TYPE", "")),
        "REMOTE_ADDR": scope.client.rpartition(":")[0].strip("[]"),
        "SERVER_NAME": host,
        "SERVER_PORT": port,
        "wsgi.url_scheme": scope.scheme,
        "wsgi.input": io.BytesIO(),
        "wsgi.errors": sys.stderr,
    }


def respond(handler: WSGIHandler, request: WSGIRequest) -> Answer:
    with closing(request):
        return with_database(lambda: answer_of(handler.get_response(request)))


def with_database(work: Callable[[], T]) -> T:
    """Run work on a sound connection, which is all that we need of Django's request signals."""
    _drop_if_closed(connection := connections["default"])
    try:
        return work()
    finally:
        connection.close_if_unusable_or_obsolete()


def answer_of(response: Any) -> Answer:
    cookies = [("Set-Cookie", each.OutputString()) for each in response.cookies.values()]
    return response.status_code, [*response.headers.items(), *cookies], _body(response)


def _media_type(given: str) -> str:
    """Drop all parameters but a boundary: Django acts on a charset outside its error handling."""
    kind = given.partition(";")[0].strip().lower()
    if kind != "multipart/form-data":
        return kind
    header = Message()
    header["Content-Type"] = given
    return f'{kind}; boundary="{header.get_boundary("").replace(chr(34), "")}"'


def _body(response: Any) -> Body:
    if not response.streaming:
        return bytes(response.content)
    if stream := getattr(response, "stream", None):
        return stream  # type: ignore[no-any-return]
    with closing(response):
        if response.get("Content-Type") != "application/json":
            return b"".join(response)  # A static file.
        # Granian waits for a slow reader only when it sends a file.
        file = NamedTemporaryFile(prefix="turnpost-answer-")  # noqa: SIM115
        file.writelines(response)
        file.flush()
        return file


def _drop_if_closed(connection: BaseDatabaseWrapper) -> None:
    """Drop a connection that PostgreSQL has closed: only then has an idle one anything to read.

    `CONN_HEALTH_CHECKS` finds that out too, at the cost of a statement for every request.
    """
    if connection.vendor == "postgresql" and (open_one := connection.connection):
        poll = select.poll()
        if not open_one.closed:
            poll.register(open_one, select.POLLIN)
        if open_one.closed or poll.poll(0):
            connection.close()
