"""What the event loop does with a request: read it whole, and only then queue it for Django.

A WSGI server reads the body on the thread that runs the view, so a few phones that lose their
signal in mid-upload would stall a worker. Django's own ASGI handler avoids that, but starts a
thread and a database connection for every request.
"""

import asyncio
import io
import signal
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.http import HttpResponse
from django.utils.translation import gettext
from granian.rsgi import ProtocolClosed, ProtocolError  # type: ignore[attr-defined]

from config.server import adapter, heartbeat, lookup, monitoring, polls
from config.server.adapter import Answer, Environ
from config.server.connections import drop_stalled_readers
from config.server.lookup import Found
from config.server.ranks import Callers, Rank
from config.server.request_queue import Abandoned, RequestQueue
from config.server.spreading import Spreader
from config.server.streams import Streams
from games.live.subscriptions import Subscription
from games.matches import onlookers
from webapi.http.middleware import MAX_BODY_BYTES, add_cors_headers, too_large
from webapi.i18n import languages
from webapi.observability import logs, observing
from webapi.problems import Problem, RequestTimeout, Unauthenticated
from webapi.routing.answers import EventStream

UPLOAD_SECONDS = 30
SPARE_THREADS = 6
WATCHERS_BACKLOG = 20
"""How many watchers' reads may be queued before watchers are told of changes more slowly."""


class Gateway:
    """An application for granian's own interface, RSGI."""

    def __init__(self, handler: WSGIHandler, *, threads: int, connections: int) -> None:
        self._handler = handler
        self._requests = RequestQueue(threads=threads, spare_threads=SPARE_THREADS)
        # Apart, so that a busy server is not taken for a broken one, and can be watched.
        self._monitoring = RequestQueue(threads=1, spare_threads=1)
        # Apart too, so that "nothing has changed" never waits for a view or a lock.
        self._polls = RequestQueue(threads=1, spare_threads=0)
        self._callers = Callers()
        spreader = Spreader(
            is_backed_up=lambda: self._requests.depth(Rank.WATCHING) > WATCHERS_BACKLOG
        )
        for_requests = min(connections // 10, 500)
        self._streams = Streams(
            most=connections - for_requests, queue=self._monitoring, spreader=spreader
        )

    def __rsgi_init__(self, loop: asyncio.AbstractEventLoop) -> None:
        heartbeat.start()
        loop.call_soon(drop_stalled_readers)  # By then granian listens.
        # Granian has no hook for when it stops taking requests, only for when the last has ended.
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, partial(self._on_stop, loop, signal.getsignal(number)))

    def _on_stop(self, loop: asyncio.AbstractEventLoop, granians_handler: Any, *args: Any) -> None:
        heartbeat.stop()
        loop.call_soon_threadsafe(self._streams.stop)
        granians_handler(*args)

    async def __call__(self, scope: Any, protocol: Any) -> None:
        environ, began = adapter.environ_of(scope), time.perf_counter()
        try:
            status, headers, body = await self._answer(environ, protocol, began)
            if isinstance(body, EventStream):
                environ.clear()  # It would last as long as the stream.
                await self._stream(protocol, headers, body)
                return
        except Abandoned:
            status, headers, body = 503, [], b""
        except Problem as problem:
            environ = adapter.environ_of(scope)
            with languages.override(languages.from_header(environ.get("HTTP_ACCEPT_LANGUAGE", ""))):
                problem.detail = gettext(problem.detail)  # It was raised with no reader at hand.
            status, headers, body = _answer_at_once(environ, "refused", problem.response, began)
        if isinstance(body, bytes):
            protocol.response_bytes(status, headers, body)
        else:
            _send_file(protocol, status, headers, body)

    async def _answer(self, environ: Environ, protocol: Any, began: float) -> Answer:
        if environ["PATH_INFO"] in ("/healthz", "/healthz/"):
            healthz = partial(monitoring.healthz, WSGIRequest(environ))
            return _answer_at_once(environ, "/^healthz/?$", healthz, began)
        await _read_body(environ, protocol)
        rank = self._callers.rank(environ)
        if not (polled := polls.asked_by(environ)):
            return await self._through_django(environ, protocol, rank)
        found = await self._poll(polled, environ, protocol, rank)
        if isinstance(found, str):
            return _answer_at_once(environ, polled.route, partial(polls.not_modified, found), began)
        return found

    async def _poll(
        self, polled: Found, environ: Environ, protocol: Any, rank: Rank
    ) -> str | Answer:
        """Return the caller's ETag if it still holds, and otherwise the answer in full."""
        confirm, left = partial(polls.confirm, polled, environ), protocol.client_disconnect
        if rank is Rank.WATCHING:
            # On the polls' own thread, a crowd would take the core from moves, and delay players.
            return await self._requests.run(
                lambda: confirm() or self._respond(environ), rank=rank, unless=left
            )
        etag = await self._polls.run(confirm, unless=left)
        return etag or await self._through_django(environ, protocol, rank)

    async def _stream(self, protocol: Any, headers: object, asked: EventStream[Any]) -> None:
        assert isinstance(asked.subscription, Subscription)
        async with self._streams.open(asked.subscription) as stream:
            transport = protocol.response_stream(200, headers)
            disconnect = asyncio.ensure_future(protocol.client_disconnect())
            await stream.run(transport, disconnect, asked.opening)

    async def _through_django(self, environ: Environ, protocol: Any, rank: Rank) -> Answer:
        queue = self._monitoring if monitoring.PATHS.match(environ["PATH_INFO"]) else self._requests
        return await queue.run(
            partial(self._respond, environ),
            rank=rank,
            lane=lookup.lane_of(environ),
            # A write still runs: a player who tapped and closed the app meant the move.
            unless=protocol.client_disconnect if lookup.is_read(environ) else None,
        )

    def _respond(self, environ: Environ) -> Answer:
        """Run Django, on a thread, and remember what it found out about the caller."""
        request = WSGIRequest(environ)
        with onlookers.noting() as only_watches:
            status, headers, body = adapter.respond(self._handler, request)
        if getattr(request, "auth", None):  # DRF leaves the device there.
            self._callers.learn(environ, status=status, only_watches=only_watches)
        elif status == Unauthenticated.status:
            self._callers.forget(environ)
        return status, headers, body


def _send_file(protocol: Any, status: int, headers: object, file: Any) -> None:
    protocol.response_file(status, headers, file.name)
    # Closing deletes it. Granian has it open long before, and reads on.
    asyncio.get_running_loop().call_later(10, file.close)


async def _read_body(environ: Environ, protocol: Any) -> None:
    is_chunked = environ.pop("HTTP_TRANSFER_ENCODING", None)
    body, length = b"", int(environ.get("HTTP_CONTENT_LENGTH") or 0)
    try:
        async with asyncio.timeout(UPLOAD_SECONDS if length or is_chunked else None):
            if is_chunked or length > MAX_BODY_BYTES:
                body, length = await _read_chunks(protocol, keep=length <= MAX_BODY_BYTES)
            elif length and len(body := await protocol()) < length:
                raise ProtocolClosed
    except (TimeoutError, ProtocolClosed, ProtocolError):
        raise RequestTimeout(f"The body did not arrive within {UPLOAD_SECONDS} seconds.") from None
    if length > MAX_BODY_BYTES:
        raise too_large(length)
    environ["CONTENT_LENGTH"], environ["wsgi.input"] = str(length), io.BytesIO(body)


async def _read_chunks(protocol: Any, *, keep: bool) -> tuple[bytes, int]:
    """Read a body and its length. One too large is read and dropped, so the refusal is heard."""
    kept, length = bytearray(), 0
    async for chunk in protocol:
        length += len(chunk)
        if keep and length <= MAX_BODY_BYTES:
            kept += chunk
        del chunk  # Or it would be held while the next one is awaited.
    # A cut ends the chunks in silence, but half of a JSON object is refused as malformed.
    return bytes(kept), length


def _answer_at_once(
    environ: Environ, route: str, answer: Callable[[], HttpResponse], began: float
) -> Answer:
    """Answer from the event loop, and log and count the request under the given route."""
    logs.request_id.set(request_id := observing.request_id_for(environ))  # For this task alone.
    response = answer()
    observing.record(environ["REQUEST_METHOD"], route, response.status_code, began)
    response["X-Request-ID"] = request_id
    add_cors_headers(environ, response)
    if response.status_code == RequestTimeout.status:
        response["Connection"] = "close"
    return adapter.answer_of(response)
