"""Light stand-ins for those whom the server sends to. Each notes what came, and when.

They check nothing, so that they leave the processor to the server that is being measured.
"""

import asyncio
import json
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

import msgspec
import uvloop
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from harness.processes import free_port
from harness.servers import Smtp


class Push(NamedTuple):
    at: float
    address: str
    kind: str
    notice: str
    user: str
    match: str


class Event(NamedTuple):
    at: float
    id: str
    type: str
    data: dict[str, Any]


class Receiver:
    """An HTTP server in a thread of its own, which keeps connections open. A context manager."""

    def __init__(self, delay: float = 0) -> None:
        self.delay = delay
        """Seconds from a request's arrival to its answer."""
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._listening, self._stopping = threading.Event(), asyncio.Event()
        self._thread = threading.Thread(target=lambda: uvloop.run(self._serve()), daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        if not self._listening.wait(10):
            raise RuntimeError(f"Nothing listens at {self.url}.")
        return self

    def __exit__(self, *error: object) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def take(self, head: bytes, body: bytes) -> bytes:
        """Note a request, and return the body of its answer."""
        raise NotImplementedError

    async def _serve(self) -> None:
        self._loop = asyncio.get_running_loop()
        server = await asyncio.start_server(self._talk, "127.0.0.1", self.port, backlog=1024)
        self._listening.set()
        await self._stopping.wait()
        server.close()

    async def _talk(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.IncompleteReadError, asyncio.CancelledError, ConnectionError):
            while not writer.is_closing():
                head = await reader.readuntil(b"\r\n\r\n")
                body = await reader.readexactly(int(_header(head, b"content-length") or 0))
                answer = self.take(head, body)
                await asyncio.sleep(self.delay)
                if not writer.is_closing():
                    writer.write(_OK % (len(answer), answer))
        writer.close()


class Fcm(Receiver):
    def __init__(self, delay: float = 0) -> None:
        super().__init__(delay)
        self.pushes: list[Push] = []
        self.on_push: Callable[[Push], object] | None = None
        """A function to call with each push, in the stand-in's thread."""

    def variables(self, folder: Path) -> dict[str, object]:
        """Return the settings that point a server here."""
        forms = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
        key = rsa.generate_private_key(65537, 2048)
        account = {
            "project_id": "games",
            "client_email": "us@example.com",
            "private_key": key.private_bytes(*forms, serialization.NoEncryption()).decode(),
            "token_uri": f"{self.url}/token",
        }
        (path := folder / f"fcm-{self.port}.json").write_text(json.dumps(account))
        return {"TURNPOST_FCM_CREDENTIALS": path, "TURNPOST_FCM_URL": self.url}

    def take(self, head: bytes, body: bytes) -> bytes:
        if head.startswith(b"POST /token "):
            return b'{"access_token": "any", "expires_in": 3600}'
        message = msgspec.json.decode(body)["message"]
        about = (message["data"].get(name, "") for name in ("kind", "notice", "user", "match"))
        self.pushes.append(push := Push(time.time(), message["token"], *about))
        if on_push := self.on_push:
            on_push(push)
        return b"{}"


class WebhookReceiver(Receiver):
    def __init__(self, delay: float = 0) -> None:
        super().__init__(delay)
        self.events: list[Event] = []

    def take(self, head: bytes, body: bytes) -> bytes:
        event, id = msgspec.json.decode(body), _header(head, b"webhook-id").decode()
        self.events.append(Event(time.time(), id, event["type"], event["data"]))
        return b""


class TimedSmtp(Smtp):
    def __init__(self) -> None:
        super().__init__()
        self.began: dict[str, float] = {}
        """When each address was first named as a recipient."""

    async def handle_RCPT(
        self, server: object, session: object, envelope: Any, address: str, options: object
    ) -> str:
        self.began.setdefault(address, time.time())
        return await super().handle_RCPT(server, session, envelope, address, options)


_OK = b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s"


def _header(head: bytes, name: bytes) -> bytes:
    return head.lower().partition(b"\r\n%s:" % name)[2].partition(b"\r")[0].strip()
