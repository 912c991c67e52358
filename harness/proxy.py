"""A TCP proxy on loopback whose connections can go silent, as they do in a failover."""

import asyncio
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from typing import Self

from harness.processes import free_port


class Proxy:
    """Listens on `port` and forwards to `target_port`, for a `with` block."""

    def __init__(self, target_port: int) -> None:
        self.port, self.target_port = free_port(), target_port
        self._accepted = 0
        # asyncio keeps only a weak reference to a task.
        self._tasks: set[asyncio.Task[None]] = set()
        # Connections are numbered as they come, and those up to this one are silent.
        self._silent_up_to = 0.0

    def __enter__(self) -> Self:
        started: Future[tuple[asyncio.AbstractEventLoop, asyncio.Event]] = Future()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve(started)])
        self._thread.start()
        self._loop, self._stopping = started.result(timeout=10)
        return self

    def __exit__(self, *error: object) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    @contextmanager
    def stopped(self) -> Iterator[None]:
        """Close its connections, and refuse new ones until the block ends."""
        self.__exit__()
        try:
            yield
        finally:
            self.__enter__()

    def silence(self, *, new_too: bool = False) -> None:
        """Make the present connections drop every byte for ever, while they stay open.

        With `new_too`, so do those that are made before `resume()`.
        """
        self._silent_up_to = float("inf") if new_too else self._accepted

    def resume(self) -> None:
        """Let new connections work again."""
        self._silent_up_to = min(self._silent_up_to, self._accepted)

    async def _serve(
        self, started: Future[tuple[asyncio.AbstractEventLoop, asyncio.Event]]
    ) -> None:
        stopping = asyncio.Event()
        with closing(await asyncio.start_server(self._accept, "127.0.0.1", self.port)):
            started.set_result((asyncio.get_running_loop(), stopping))
            await stopping.wait()

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._accepted += 1
        task = asyncio.create_task(self._connect(self._accepted, reader, writer))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _connect(
        self, number: int, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        with closing(writer), suppress(OSError):
            answers, target = await asyncio.open_connection("127.0.0.1", self.target_port)
            with closing(target):
                await asyncio.gather(
                    self._forward(number, reader, target), self._forward(number, answers, writer)
                )

    async def _forward(
        self, number: int, source: asyncio.StreamReader, sink: asyncio.StreamWriter
    ) -> None:
        with suppress(OSError):
            while data := await source.read(65536):
                if number > self._silent_up_to:
                    sink.write(data)
                    await sink.drain()
        # A silent connection does not pass on its end either.
        if number > self._silent_up_to:
            sink.close()
