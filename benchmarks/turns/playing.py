"""Clients that take whole turns. A free client takes the one that has been ready for longest."""

import asyncio
import time
from dataclasses import dataclass
from functools import partial

import uvloop

from benchmarks import load
from benchmarks.stack import Stack
from benchmarks.turns.tables import Tables
from harness.receivers import Fcm, Push

IDLE_SECONDS = 2
"""How long a connection may be idle. Then it is replaced, since the server may be closing it."""


@dataclass
class Counted:
    """What happened after the warm-up."""

    began: float
    ended: float
    turns: int
    cpu_seconds: dict[str, float]
    delays: list[float]
    """The seconds from each move's answer to the opponent's push."""

    @property
    def turns_a_second(self) -> float:
        return self.turns / (self.ended - self.began)

    def covers(self, at: float) -> bool:
        return self.began <= at < self.ended


def play(stack: Stack, tables: Tables, fcm: Fcm | None, *, warm_up: float, count: float) -> Counted:
    """Play turns, taking them out of `tables`. With `fcm`, a turn waits for its push."""
    return uvloop.run(_Players(stack, tables, fcm).play(warm_up, count))


class _Players:
    def __init__(self, stack: Stack, tables: Tables, fcm: Fcm | None) -> None:
        self._stack, self._tables, self._fcm = stack, tables, fcm
        self._ready: asyncio.Queue[str | None] = asyncio.Queue()
        self._awaited: dict[tuple[str, str], asyncio.Future[float]] = {}
        """The pushes that players wait for, by match and user."""
        self._notices: set[str] = set()
        self._turns, self._is_over = 0, False
        self._delays: list[float] = []

    async def play(self, warm_up: float, count: float) -> Counted:
        loop = asyncio.get_running_loop()
        if self._fcm:
            self._fcm.on_push = lambda push: loop.call_soon_threadsafe(self._pushed, push)
        for match in self._tables:
            self._ready.put_nowait(match)
        try:
            async with asyncio.TaskGroup() as clients:
                for _ in range(load.CLIENTS):
                    clients.create_task(self._client())
                await asyncio.sleep(warm_up)
                counted = await self._count(count)
                self._is_over = True
                for _ in range(load.CLIENTS):
                    self._ready.put_nowait(None)
        finally:
            if self._fcm:
                self._fcm.on_push = None
        return counted

    async def _count(self, seconds: float) -> Counted:
        before, began = self._stack.cpu_seconds(), time.time()
        self._turns, self._delays = 0, []
        await asyncio.sleep(seconds)
        ended = time.time()
        used = {name: now - before[name] for name, now in self._stack.cpu_seconds().items()}
        return Counted(began, ended, self._turns, used, self._delays.copy())

    async def _client(self) -> None:
        connect = partial(asyncio.open_connection, "127.0.0.1", self._stack.port)
        (reader, writer), used_at = await connect(), time.time()
        while (match := await self._ready.get()) and not self._is_over:
            if time.time() - used_at > IDLE_SECONDS:
                writer.close()
                reader, writer = await connect()
            await self._take_turn(match, reader, writer)
            used_at = time.time()
        writer.close()

    async def _take_turn(
        self, match: str, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        turn, left = self._tables[match].pop(0), self._tables[match]
        push: asyncio.Future[float] = asyncio.Future()
        if left and self._fcm:
            self._awaited[match, left[0].user] = push  # It may come before the move's answer.
        for request in turn.requests:
            await load.exchange(reader, writer, request)
        self._turns += 1
        answered = time.time()
        if left and self._fcm:
            push.add_done_callback(lambda _: self._told(match, push.result() - answered))
        elif left:
            self._ready.put_nowait(match)

    def _pushed(self, push: Push) -> None:
        if push.kind == "your_turn" and push.notice not in self._notices:
            self._notices.add(push.notice)
            if awaited := self._awaited.pop((push.match, push.user), None):
                awaited.set_result(push.at)

    def _told(self, match: str, delay: float) -> None:
        self._delays.append(max(delay, 0))
        self._ready.put_nowait(match)
