"""Throwaway servers on loopback. Each is a context manager."""

import asyncio
import atexit
import email
import email.policy
import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Self

import psycopg
from aiosmtpd.controller import Controller

from harness.processes import Process, free_port
from harness.programs import environment, find


def _postgres_options(folder: str) -> dict[str, Any]:
    if os.geteuid() != 0:
        return {"cwd": folder}
    shutil.chown(folder, "nobody")  # PostgreSQL will not run as root.
    return {"cwd": folder, "user": "nobody"}


@cache
def _new_cluster() -> "tempfile.TemporaryDirectory[str]":
    """Run initdb once, for each server to copy, which is several times quicker."""
    folder = tempfile.TemporaryDirectory(prefix="turnpost-initdb-")
    atexit.register(folder.cleanup)
    arguments = ["-U", "turnpost", "-A", "trust", "-E", "UTF8", "--locale=C", "-N", "data"]
    options = _postgres_options(folder.name)
    subprocess.run([str(find("initdb")), *arguments], check=True, capture_output=True, **options)
    return folder


class Postgres(Process):
    stop_signal = signal.SIGINT

    def __init__(self, *settings: str, durable: bool = False) -> None:
        self.folder = tempfile.mkdtemp(prefix="turnpost-postgres-")
        options = _postgres_options(self.folder)
        subprocess.run(["cp", "-Rp", f"{_new_cluster().name}/data", "."], check=True, **options)
        port = free_port()
        self.url = f"postgres://turnpost@127.0.0.1:{port}/postgres"
        command = [find("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", ""]
        command += [f"--{setting}" for setting in (*settings, f"fsync={durable}")]
        super().__init__(command, port=port, **options)

    def __exit__(self, *error: object) -> None:
        super().__exit__(*error)
        shutil.rmtree(self.folder)

    def is_ready(self) -> bool:
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True
        return False

    def new_database(self, name: str, *, copy_of: str = "template1") -> str:
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {copy_of}")
        return self.url.removesuffix("postgres") + name


class Redis(Process):
    def __init__(self) -> None:
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        command = [find("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""]
        super().__init__(command, port=port)


class Turnpost(Process):
    """`turnpost serve`, run in a folder outside the checkout."""

    def __init__(
        self, folder: Path, command: Iterable[object] = ("turnpost", "serve"), **variables: object
    ) -> None:
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        command = [*command, "--host", "127.0.0.1", "--port", port]
        super().__init__(command, port=port, cwd=folder, env=environment(**variables))

    def run(self, *command: str) -> "subprocess.CompletedProcess[str]":
        """Run another command, with the server's folder and environment."""
        return subprocess.run(command, capture_output=True, text=True, timeout=600, **self.options)

    def celery(self, *arguments: object) -> Process:
        return Process(["celery", "-A", "config", *arguments], **self.options)

    def workers(self) -> list[int]:
        return self.children("spawn_main")


class Smtp:
    """A mail server that keeps what it gets. `options`, such as `tls_context`, go to aiosmtpd."""

    def __init__(self, **options: Any) -> None:
        self.messages: list[Any] = []
        self.envelopes: list[Any] = []
        self.refusal: str | None = None
        """What to answer to every recipient."""
        self.refusals: dict[str, str] = {}
        """What to answer to MAIL, RCPT, DATA or QUIT."""
        self.delays: dict[str, float] = {}
        """Seconds before the answer to one of those."""
        self.hangs = False
        self.hanging: list[str] = []
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port, **options)

    def __enter__(self) -> Self:
        self._controller.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._controller.stop()

    async def handle_MAIL(
        self, server: object, session: object, envelope: Any, address: str, options: list[str]
    ) -> str:
        envelope.mail_from, envelope.mail_options = address, options
        return await self._answer("MAIL")

    async def handle_RCPT(
        self, server: object, session: object, envelope: Any, address: str, options: object
    ) -> str:
        if self.hangs:
            self.hanging.append(address)
            await asyncio.sleep(3600)
        envelope.rcpt_tos.append(address)
        return self.refusal or await self._answer("RCPT")

    async def handle_DATA(self, server: object, session: object, envelope: Any) -> str:
        if "DATA" not in self.refusals:
            self.envelopes.append(envelope)
            self.messages.append(
                email.message_from_bytes(envelope.content, policy=email.policy.default)
            )
        return await self._answer("DATA")

    async def handle_QUIT(self, server: object, session: object, envelope: object) -> str:
        return await self._answer("QUIT", "221 Bye")

    async def _answer(self, command: str, usual: str = "250 OK") -> str:
        await asyncio.sleep(self.delays.get(command, 0))
        return self.refusals.get(command, usual)

    def subjects(self, to: str) -> list[str]:
        return [message["Subject"] for message in self.messages if message["To"] == to]
