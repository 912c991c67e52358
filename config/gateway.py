"""Reads each request whole, and only then gives it one of Django's few threads.

A WSGI server reads the body on the thread that runs the view, so a few phones that lose their
signal in mid-upload would stall a worker. Django's own ASGI handler avoids that, but starts a
thread and a database connection for every request.
"""

import asyncio
import io
import select
import sys
import threading
from contextlib import closing
from queue import SimpleQueue
from typing import Any

from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from granian.rsgi import ProtocolClosed, ProtocolError  # type: ignore[attr-defined]

from webapi.problems import MEDIA_TYPE, RequestTimeout

UPLOAD_SECONDS = 30
MAX_KEPT_BYTES = 3 * 1024 * 1024
"""More than Django accepts. The rest is read and dropped, so that the client hears the refusal."""

Environ = dict[str, Any]
Answer = tuple[int, list[tuple[str, str]], bytes]


class Gateway:
    """An application for granian's own interface, RSGI, around Django's WSGI handler."""

    def __init__(self, handler: WSGIHandler, *, threads: int) -> None:
        self._handler = handler
        self._waiting: SimpleQueue[tuple[Environ, asyncio.Future[Answer]]] = SimpleQueue()
        for _ in range(threads):
            threading.Thread(target=self._work, name="django", daemon=True).start()

    async def __call__(self, scope: Any, protocol: Any) -> None:
        try:
            async with asyncio.timeout(UPLOAD_SECONDS):
                environ = await _read(scope, protocol)
        except (TimeoutError, ProtocolClosed, ProtocolError):
            refusal = RequestTimeout(f"The body did not arrive within {UPLOAD_SECONDS} seconds.")
            headers = [("Content-Type", MEDIA_TYPE), ("Connection", "close")]
            protocol.response_bytes(refusal.status, headers, refusal.response().content)
        else:
            answer = asyncio.get_running_loop().create_future()
            self._waiting.put((environ, answer))
            protocol.response_bytes(*await answer)

    def _work(self) -> None:
        connection = connections["default"]
        while True:
            environ, answer = self._waiting.get()
            settle = answer.get_loop().call_soon_threadsafe
            try:
                settle(answer.set_result, self._respond(environ, connection))
            except Exception as error:
                settle(answer.set_exception, error)

    def _respond(self, environ: Environ, connection: BaseDatabaseWrapper) -> Answer:
        """Of what Django does on its request signals, only the database's part is needed here."""
        _drop_if_closed(connection)
        request = WSGIRequest(environ)
        try:
            response = self._handler.get_response(request)
            return response.status_code, _headers(response), _content(response)
        finally:
            request.close()
            connection.close_if_unusable_or_obsolete()


def _headers(response: Any) -> list[tuple[str, str]]:
    cookies = [("Set-Cookie", each.OutputString()) for each in response.cookies.values()]
    # The public `items` makes five calls for each header.
    return [*response.headers._store.values(), *cookies]


def _content(response: Any) -> bytes:
    if not response.streaming:
        return bytes(response.content)
    with closing(response):
        return b"".join(response)


async def _read(scope: Any, protocol: Any) -> Environ:
    environ = _environ(scope)
    declared = environ.get("HTTP_CONTENT_LENGTH")
    body, length = b"", 0
    if environ.pop("HTTP_TRANSFER_ENCODING", None) or int(declared or 0) > MAX_KEPT_BYTES:
        kept = bytearray()
        async for chunk in protocol:
            length += len(chunk)
            kept += chunk if length <= MAX_KEPT_BYTES else b""
        # A cut ends the chunks in silence, but half of a JSON object is refused as malformed.
        body = bytes(kept)
    elif declared:
        length = len(body := await protocol())
        if length < int(declared):
            raise ProtocolClosed
    environ["CONTENT_LENGTH"], environ["wsgi.input"] = str(length), io.BytesIO(body)
    return environ


def _environ(scope: Any) -> Environ:
    headers: dict[str, str] = {}
    for name, text in scope.headers.items():
        # With underscores, a client could pass a header off as one that the proxy sets.
        if "_" not in name:
            name = "HTTP_" + name.upper().replace("-", "_")
            headers[name] = f"{headers[name]},{text}" if name in headers else text
    media_type = headers.get("HTTP_CONTENT_TYPE", "")
    if not media_type.startswith("multipart/form-data; boundary=") or media_type.count(";") > 1:
        # Bodies are UTF-8 here. Django would act on a charset, and outside its error handling.
        media_type = media_type.partition(";")[0]
    host, _, port = scope.server.rpartition(":")
    return headers | {
        "REQUEST_METHOD": scope.method,
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string.encode().decode("latin-1"),
        "CONTENT_TYPE": media_type,
        "REMOTE_ADDR": scope.client.rpartition(":")[0].strip("[]"),
        "SERVER_NAME": host,
        "SERVER_PORT": port,
        "wsgi.url_scheme": scope.scheme,
        "wsgi.errors": sys.stderr,
    }


def _drop_if_closed(connection: BaseDatabaseWrapper) -> None:
    """An idle connection has something to read only if PostgreSQL has closed it.

    `CONN_HEALTH_CHECKS` finds that out too, at the cost of a statement for every request.
    """
    if connection.vendor == "postgresql" and (open_one := connection.connection):
        poll = select.poll()
        if not open_one.closed:
            poll.register(open_one, select.POLLIN)
        if open_one.closed or poll.poll(0):
            connection.close()
