"""Watchers of one match, who fetch as the SDKs do. They have a process to themselves."""

import asyncio
import json
import multiprocessing
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from multiprocessing.connection import Connection
from typing import NamedTuple
from uuid import UUID

import uvloop

from benchmarks import load

OPENED_AT_ONCE = 16
CATCH_UP_SECONDS = 120


class Tally(NamedTuple):
    fetches: int
    refusals: int


class Audience:
    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe

    def catch_up(self, version: int) -> Tally:
        """Wait until every watcher has fetched this version, and count all fetches so far."""
        self._pipe.send(version)
        tally: Tally = self._pipe.recv()
        return tally


@contextmanager
def watching(port: int, match: UUID, tokens: Sequence[str]) -> Iterator[Audience]:
    """Open a stream with each token, which may be given more than once."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_main, args=(theirs, port, match, tokens), daemon=True)
    process.start()
    theirs.close()  # If the process fails, `catch_up` then fails too.
    try:
        yield Audience(ours)
    finally:
        process.kill()
        process.join()


class _Watcher:
    """One watcher. It has one fetch in flight at most, and repeats it if a hint came meanwhile."""

    def __init__(self, port: int, match: UUID, token: str) -> None:
        self._port, self._match, self._token = port, match, token
        self._news, self._etag = asyncio.Event(), ""
        self.version = self.fetches = self.refusals = 0

    async def listen(self, opening: asyncio.Semaphore) -> None:
        async with opening:
            reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
            writer.write(load.request(f"/api/v1/me/events?watch={self._match}", self._token))
            if not (status := await reader.readline()).startswith(b"HTTP/1.1 200"):
                raise RuntimeError(f"A stream was refused: {status!r}")
        while await reader.readuntil(b"event: "):
            self._news.set()

    async def fetch_on_news(self) -> None:
        await self._news.wait()
        link = await asyncio.open_connection("127.0.0.1", self._port)
        while await self._news.wait():
            self._news.clear()
            if not await self._fetch(*link):
                self.refusals += 1
                await asyncio.sleep(1)
                self._news.set()

    async def _fetch(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> bool:
        path = f"/api/v1/matches/{self._match}/updates?after={self.version}"
        writer.write(load.request(path, self._token, etag=self._etag))
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = dict(line.lower().split(": ", 1) for line in lines)
        code = int(status.split()[1])
        body = await reader.readexactly(0 if code == 304 else int(headers["content-length"]))
        if code not in (200, 304, 503):
            raise RuntimeError(f"The server answered {code}: {body!r}")
        if code == 200:
            self._etag, self.version = headers["etag"], json.loads(body)["match"]["version"]
        self.fetches += code != 503
        return code != 503


def _main(pipe: Connection, port: int, match: UUID, tokens: Sequence[str]) -> None:
    uvloop.run(_watch(pipe, [_Watcher(port, match, token) for token in tokens]))


async def _watch(pipe: Connection, watchers: Sequence[_Watcher]) -> None:
    opening = asyncio.Semaphore(OPENED_AT_ONCE)
    async with asyncio.TaskGroup() as tasks:
        for watcher in watchers:
            tasks.create_task(watcher.listen(opening))
            tasks.create_task(watcher.fetch_on_news())
        while True:
            await _readable(pipe)
            version = pipe.recv()
            async with asyncio.timeout(CATCH_UP_SECONDS):
                while any(watcher.version < version for watcher in watchers):
                    await asyncio.sleep(0.05)
            pipe.send(Tally(sum(w.fetches for w in watchers), sum(w.refusals for w in watchers)))


async def _readable(pipe: Connection) -> None:
    while not pipe.poll():
        await asyncio.sleep(0.05)
