"""One live stream, on the event loop. It holds no thread and no database connection."""

import asyncio
from contextlib import suppress
from typing import Any
from uuid import UUID

from granian.rsgi import ProtocolClosed, ProtocolError  # type: ignore[attr-defined]

from games.live.subscriptions import Subscription

MOST_BYTES = 128 * 1024
"""What a stream sends before it ends. Granian queues it all, so this bounds a stalled reader."""


class Stream:
    __slots__ = ("_frames", "_is_closed", "_wake", "may_lack_hint", "subscription")

    def __init__(self, subscription: Subscription) -> None:
        self.subscription = subscription
        self.may_lack_hint = False
        """Whether the last check found a hint missing, which may only have been on its way."""
        self._frames: dict[bytes | UUID, bytes] = {}
        self._wake: asyncio.Future[None] | None = None
        self._is_closed = False

    def send(self, frame: bytes, *, about: UUID | None = None) -> None:
        """Queue a frame, in place of an unsent one that is the same or about the same match."""
        self._frames[about or frame] = frame
        self._wake_up()

    def close(self) -> None:
        self._is_closed = True
        self._wake_up()

    async def run(self, transport: Any, disconnect: "asyncio.Future[Any]", opening: bytes) -> None:
        disconnect.add_done_callback(lambda _: self.close())
        data, sent = opening, 0
        try:
            with suppress(ProtocolClosed, ProtocolError):
                while data and sent < MOST_BYTES:
                    await transport.send_bytes(data)
                    sent += len(data)
                    data = await self._next()
        finally:
            disconnect.cancel()

    async def _next(self) -> bytes:
        """Wait for the next frames. Return no bytes once the stream is closed and all is sent."""
        if not (self._frames or self._is_closed):
            self._wake = asyncio.get_running_loop().create_future()
            await self._wake
        frames, self._frames = self._frames, {}
        return b"".join(frames.values())

    def _wake_up(self) -> None:
        if self._wake and not self._wake.done():
            self._wake.set_result(None)
