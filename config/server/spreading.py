"""Tells watchers of a change a few at a time, since each one answers a hint with a fetch."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from uuid import UUID

from config.server.stream import Stream
from games.live import events

TICK_SECONDS = 0.02
HINTS_A_TICK = 4
"""How many watchers a tick tells, which comes to 200 a second."""
TICKS_WHILE_BACKED_UP = 20
"""While backed up, one tick in this many tells anybody. With none, pollers could stop all hints."""


@dataclass
class _Owed:
    version: int = 0
    streams: OrderedDict[Stream, None] = field(default_factory=OrderedDict)


class Spreader:
    """Sends watchers their hints. Matches take turns, so a crowd at one delays nobody at another.

    A watcher keeps its place when the match changes again, and then hears of the latest version.
    """

    def __init__(self, *, is_backed_up: Callable[[], bool]) -> None:
        self._is_backed_up = is_backed_up
        self._owed: OrderedDict[UUID, _Owed] = OrderedDict()
        self._is_ticking, self._ticks = False, 0

    def owe(self, streams: Iterable[Stream], *, match: UUID, version: int) -> None:
        if added := dict.fromkeys(streams):
            owed = self._owed.setdefault(match, _Owed())
            owed.version = max(owed.version, version)
            owed.streams.update(added)
            if not self._is_ticking:
                self._tick()

    def drop(self, stream: Stream) -> None:
        """Spend no turn on a stream that has ended."""
        if (match := stream.subscription.watch) and (owed := self._owed.get(match)):
            owed.streams.pop(stream, None)
            if not owed.streams:
                del self._owed[match]

    def _tick(self) -> None:
        self._is_ticking = bool(self._owed)
        if self._is_ticking:
            asyncio.get_running_loop().call_later(TICK_SECONDS, self._tick)
        self._ticks += 1
        if self._is_backed_up() and self._ticks % TICKS_WHILE_BACKED_UP:
            return
        for _ in range(HINTS_A_TICK):
            if self._owed:
                self._tell_next()

    def _tell_next(self) -> None:
        match, owed = self._owed.popitem(last=False)
        stream, _ = owed.streams.popitem(last=False)
        stream.send(events.match(match, owed.version), about=match)
        if owed.streams:
            self._owed[match] = owed
