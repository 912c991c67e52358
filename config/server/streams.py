"""A worker's live streams. It hands them their hints, and checks for any that were lost."""

import asyncio
import logging
import threading
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from itertools import islice
from typing import Any
from uuid import UUID

from accounts.hints.channel import Heard
from accounts.hints.listening import Listener
from config.server import adapter
from config.server.request_queue import RequestQueue
from config.server.spreading import Spreader
from config.server.stream import Stream
from games.live import events, limits
from games.live.subscriptions import Facts, Subscription, read_facts
from webapi.observability import logs
from webapi.problems import Throttled, Unavailable

logger = logging.getLogger(__name__)

CHECK_SECONDS = 15
"""How often each stream's token and revision are read, and it is sent a comment."""
TICK_SECONDS = 0.5
CHECKS_A_STATEMENT = 500
WAKINGS_A_SECOND = 1000
"""The rough pace at which streams are told `ready`, or reconnect, when all of them must."""

_Index = defaultdict[UUID | str | None, set[Stream]]


class Streams:
    def __init__(self, *, most: int, queue: RequestQueue, spreader: Spreader) -> None:
        self._most, self._queue, self._spreader = most, queue, spreader
        self._by_user: _Index = defaultdict(set)
        self._by_network: _Index = defaultdict(set)
        self._by_watched: _Index = defaultdict(set)
        self._due: dict[Stream, float] = {}
        """Every stream, and when to check it."""
        self._owed_ready: dict[Stream, None] = {}
        self._is_listening, self._is_stopping = asyncio.Event(), False
        self._checker: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def open(self, subscription: Subscription) -> AsyncIterator[Stream]:
        if self._checker is None:
            self._start()
        # Or its first `ready` would be followed by another.
        with suppress(TimeoutError):
            async with asyncio.timeout(2):
                await self._is_listening.wait()
        self._require_room(subscription)
        stream = Stream(subscription)
        indexes = (
            (self._by_user, subscription.user),
            (self._by_network, subscription.network),
            (self._by_watched, subscription.watch),
        )
        for index, key in indexes:
            index[key].add(stream)
        self._due[stream] = time.monotonic() + CHECK_SECONDS
        try:
            yield stream
        finally:
            del self._due[stream]
            self._spreader.drop(stream)
            for index, key in indexes:
                index[key].remove(stream)
                if not index[key]:
                    del index[key]

    def stop(self) -> None:
        self._is_stopping = True
        self._close_all()

    def _require_room(self, subscription: Subscription) -> None:
        if self._is_stopping or len(self._due) >= self._most:
            raise Unavailable("This server can hold no more streams. Poll, and try again later.")
        most = limits.STREAMS.most
        if len(self._by_user.get(subscription.user, ())) >= most:
            raise Throttled(f"You have {most} streams open. Close one, or poll.", retry_after=30)
        most = limits.STREAMS_IN_ALL.most
        if len(self._by_network.get(subscription.network, ())) >= most:
            text = f"This network has {most} streams open. Poll, and try again later."
            raise Throttled(text, retry_after=30)

    def _start(self) -> None:
        soon: Callable[..., Any] = asyncio.get_running_loop().call_soon_threadsafe
        listener = Listener(partial(soon, self._hear), partial(soon, self._begin_again))
        threading.Thread(target=listener.run, name="listener", daemon=True).start()
        self._checker = asyncio.create_task(self._keep_checking())

    def _hear(self, hints: list[Heard]) -> None:
        told: defaultdict[UUID, set[Stream]] = defaultdict(set)
        versions: dict[UUID, int] = {}
        for hint in hints:
            streams = self._by_user.get(hint.user, set())
            for stream in streams:
                stream.subscription.revision += hint.weight
                if hint.resync:
                    stream.send(events.READY)
            if hint.match:
                told[hint.match] |= streams
                versions[hint.match] = hint.version or 0
                for stream in streams:
                    stream.send(events.match(hint.match, hint.version), about=hint.match)
            for stream in streams if hint.inbox else ():
                stream.send(events.INBOX)
        for match, version in versions.items():
            watchers = self._by_watched.get(match, set()) - told[match]
            self._spreader.owe(watchers, match=match, version=version)

    def _begin_again(self) -> None:
        self._is_listening.set()
        self._owed_ready |= dict.fromkeys(self._due)

    async def _keep_checking(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            for stream in list(islice(self._owed_ready, int(WAKINGS_A_SECOND * TICK_SECONDS))):
                del self._owed_ready[stream]
                stream.send(events.READY)
            now = time.monotonic()
            due = [stream for stream, at in self._due.items() if at <= now]
            try:
                for start in range(0, len(due), CHECKS_A_STATEMENT):
                    await self._check(due[start : start + CHECKS_A_STATEMENT])
            except Exception as error:
                # A token may have died, and a hint been lost.
                logger.error("Streams cannot be checked, so they end. %s", logs.describe(error))
                self._close_all()

    async def _check(self, streams: list[Stream]) -> None:
        read = partial(read_facts, [stream.subscription for stream in streams])
        facts = await self._queue.run(partial(adapter.with_database, read))
        now = time.monotonic()
        for stream in streams:
            if stream in self._due:
                _catch_up(stream, facts, self._spreader)
                self._due[stream] = now + (TICK_SECONDS if stream.may_lack_hint else CHECK_SECONDS)

    def _close_all(self) -> None:
        seconds = 5 + 3 * len(self._due) / WAKINGS_A_SECOND
        for stream in self._due:
            stream.send(events.retry_within(seconds) + b"\n")
            stream.close()


def _catch_up(stream: Stream, facts: Facts, spreader: Spreader) -> None:
    known = stream.subscription
    if (revision := facts.revisions.get(known.device)) is None:
        stream.close()
        return
    if stream.may_lack_hint and revision != known.revision:
        known.revision = revision
        stream.send(events.READY)
    stream.may_lack_hint = revision != known.revision
    if known.watch and (now := facts.watched[known.watch])[0] != known.watch_revision:
        known.watch_revision, version = now
        spreader.owe([stream], match=known.watch, version=version)
    stream.send(events.COMMENT)
