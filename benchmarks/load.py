"""A light HTTP load generator: one kept-alive connection a client, and one request at a time."""

import asyncio
import json
import statistics
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from http.client import HTTPConnection, HTTPResponse
from typing import Any, TypeVar

import uvloop

T = TypeVar("T")

CLIENTS = 16


def request(path: str, token: str, body: bytes | None = None, *, etag: str = "") -> bytes:
    """Build a request's bytes. With an `etag`, `send` takes no answer but 304."""
    lines = [f"{'GET' if body is None else 'POST'} {path} HTTP/1.1", "Host: 127.0.0.1"]
    lines += [f"Authorization: Bearer {token}", *([f"If-None-Match: {etag}"] if etag else [])]
    if body is not None:
        lines += ["Content-Type: application/json", f"Content-Length: {len(body)}"]
    return "\r\n".join([*lines, "", ""]).encode() + (body or b"")


def send(port: int, runs: Sequence[Sequence[bytes]]) -> tuple[float, list[list[float]]]:
    """Send the runs, and return the requests a second and each client's latencies."""

    async def run() -> Any:
        return await asyncio.gather(*(_client(port, turns) for turns in share_out(runs, CLIENTS)))

    began = time.perf_counter()
    latencies = uvloop.run(run())
    return sum(map(len, latencies)) / (time.perf_counter() - began), latencies


def send_moves(
    port: int, clients: Iterable[Iterable[tuple[str, str, bytes]]]
) -> tuple[float, list[list[float]]]:
    return send(port, [[request(*step) for step in steps] for steps in clients])


def ratio_by_turns(port: int, small: Sequence[bytes], large: Sequence[bytes]) -> float:
    """Send one of each by turns, and return the large's median time over the small's."""
    _, [times] = send(port, [[each for pair in zip(small, large, strict=True) for each in pair]])
    return statistics.median(times[1::2]) / statistics.median(times[::2])


def call(port: int, method: str, path: str, token: str, body: object = None) -> HTTPResponse:
    """Send a single request, on a connection of its own."""
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    connection = HTTPConnection("127.0.0.1", port)
    data = None if body is None else json.dumps(body)
    connection.request(method, path, data, headers | {"Connection": "close"})
    return connection.getresponse()


def poll(port: int, path: str, token: str) -> bytes:
    """Build the request of a caller who has the present answer already."""
    with call(port, "GET", path, token) as answer:
        return request(path, token, etag=answer.headers["ETag"])


def share_out(runs: Sequence[Iterable[T]], clients: int) -> list[Iterator[T]]:
    """Share the runs among clients. Each run keeps its order, and any free client takes a step."""
    waiting = deque(iter(run) for run in runs)

    def turns() -> Iterator[T]:
        while waiting:
            if (step := next(run := waiting.popleft(), None)) is not None:
                yield step
                waiting.append(run)  # Only now has it been answered.

    return [turns() for _ in runs[:clients]]


def settle() -> None:
    """Pause before a timed run, so that it does not pay for what the last one left unfinished."""
    time.sleep(2)


async def exchange(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, sent: bytes) -> None:
    """Send one request, and fail unless it gets the answer that it should."""
    writer.write(sent)
    head = (await reader.readuntil(b"\r\n\r\n")).lower()
    length = int(head.partition(b"content-length:")[2].partition(b"\r")[0] or 0)
    body = await reader.readexactly(0 if head[9:12] == b"304" else length)
    # A 200 to a move would be a retry, which stores nothing.
    to_get = b"304" if b"If-None-Match" in sent else b"200"
    if head[9:12] != (b"201" if sent.startswith(b"POST") else to_get):
        raise RuntimeError(f"The server answered {head[9:12]!r}: {body!r}")


async def _client(port: int, requests: Iterable[bytes]) -> list[float]:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    latencies = []
    for each in requests:
        began = time.perf_counter()
        await exchange(reader, writer, each)
        latencies.append(time.perf_counter() - began)
    writer.close()
    return latencies
