"""Reads each request whole, and only then gives it one of Django's few threads.

A WSGI server reads the body on the thread that runs the view, so a few phones that lose their
signal in mid-upload would stall a worker. Django's own ASGI handler avoids that, but starts a
thread and a database connection for every request.
"""

import asyncio
import io
import select
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.core.handlers.wsgi import WSGIHandler
from django.db import connection

from webapi.problems import MEDIA_TYPE, RequestTimeout

THREADS = 2
UPLOAD_SECONDS = 30
MAX_KEPT_BYTES = 3 * 1024 * 1024
"""More than Django accepts. The rest is read and dropped, so that the client hears the refusal."""

Message = dict[str, Any]


class Gateway:
    """An ASGI application around Django's WSGI handler."""

    def __init__(self, handler: WSGIHandler) -> None:
        self._handler = handler
        self._threads = ThreadPoolExecutor(THREADS, "django")

    async def __call__(
        self,
        scope: Message,
        receive: Callable[[], Awaitable[Message]],
        send: Callable[[Message], Awaitable[None]],
    ) -> None:
        try:
            async with asyncio.timeout(UPLOAD_SECONDS):
                environ = _environ(scope, *await _read(receive))
        except (TimeoutError, ConnectionError):
            refusal = RequestTimeout(f"The body did not arrive within {UPLOAD_SECONDS} seconds.")
            head = _head(refusal.status, [("Content-Type", MEDIA_TYPE), ("Connection", "close")])
            content = refusal.response().content
        else:
            loop = asyncio.get_running_loop()
            head, content = await loop.run_in_executor(self._threads, self._respond, environ)
        await send(head)
        await send({"type": "http.response.body", "body": content})

    def _respond(self, environ: Message) -> tuple[Message, bytes]:
        head: Message = {}

        def start_response(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            head.update(_head(int(status[:3]), headers))

        _drop_connection_if_closed()
        response = self._handler(environ, start_response)
        try:
            return head, b"".join(response)
        finally:
            response.close()


def _head(status: int, headers: list[tuple[str, str]]) -> Message:
    encoded = [(name.encode(), text.strip().encode("latin-1")) for name, text in headers]
    return {"type": "http.response.start", "status": status, "headers": encoded}


async def _read(receive: Callable[[], Awaitable[Message]]) -> tuple[bytes, int]:
    body, length = bytearray(), 0
    while (message := await receive())["type"] == "http.request":
        length += len(message["body"])
        if length <= MAX_KEPT_BYTES:
            body += message["body"]
        if not message.get("more_body"):
            return bytes(body), length
    raise ConnectionError


def _environ(scope: Message, body: bytes, length: int) -> Message:
    headers: dict[str, str] = {}
    for raw_name, raw_text in scope["headers"]:
        # With underscores, a client could pass a header off as one that the proxy sets.
        if b"_" not in raw_name:
            name, text = (
                "HTTP_" + raw_name.decode().upper().replace("-", "_"),
                raw_text.decode("latin-1"),
            )
            headers[name] = f"{headers[name]},{text}" if name in headers else text
    headers.pop("HTTP_TRANSFER_ENCODING", None)
    media_type = headers.get("HTTP_CONTENT_TYPE", "")
    if not media_type.startswith("multipart/form-data; boundary=") or media_type.count(";") > 1:
        # Bodies are UTF-8 here. Django would act on a charset, and outside its error handling.
        media_type = media_type.partition(";")[0]
    return headers | {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_TYPE": media_type,
        "CONTENT_LENGTH": str(length),
        "REMOTE_ADDR": scope["client"][0],
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": io.BytesIO(body),
        "wsgi.errors": sys.stderr,
    }


def _drop_connection_if_closed() -> None:
    """An idle connection has something to read only if PostgreSQL has closed it.

    `CONN_HEALTH_CHECKS` finds that out too, at the cost of a statement for every request.
    """
    if connection.vendor == "postgresql" and (open_one := connection.connection):
        poll = select.poll()
        poll.register(open_one, select.POLLIN)
        if poll.poll(0):
            connection.close()
