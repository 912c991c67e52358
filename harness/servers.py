"""Throwaway servers on loopback. Each is a context manager."""

import asyncio
import email
import email.policy
import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import psycopg
from aiosmtpd.controller import Controller

from harness.processes import Process, free_port
from harness.programs import environment, find


class Postgres(Process):
    stop_signal = signal.SIGINT

    def __init__(self, *settings: str, durable: bool = False) -> None:
        self.folder = tempfile.mkdtemp(prefix="turnpost-postgres-")
        options: dict[str, Any] = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL will not run as root.
            shutil.chown(self.folder, "nobody")
            options["user"] = "nobody"
        initdb = ["-U", "turnpost", "-A", "trust", "-E", "UTF8", "--locale=C", "-N", "data"]
        subprocess.run([str(find("initdb")), *initdb], check=True, capture_output=True, **options)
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
        """Another command, with the server's folder and environment."""
        return subprocess.run(command, capture_output=True, text=True, timeout=600, **self.options)

    def celery(self, *arguments: object) -> Process:
        return Process(["celery", "-A", "config", *arguments], **self.options)

    def workers(self) -> list[int]:
        return self.children("spawn_main")


class Smtp:
    def __init__(self) -> None:
        self.messages: list[Any] = []
        self.refusal: str | None = None
        self.hangs = False
        self.hanging: list[str] = []
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port)

    def __enter__(self) -> Self:
        self._controller.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._controller.stop()

    async def handle_RCPT(
        self, server: object, session: object, envelope: Any, address: str, options: object
    ) -> str:
        if self.hangs:
            self.hanging.append(address)
            await asyncio.sleep(3600)
        if not self.refusal:
            envelope.rcpt_tos.append(address)
        return self.refusal or "250 OK"

    async def handle_DATA(self, server: object, session: object, envelope: Any) -> str:
        self.messages.append(
            email.message_from_bytes(envelope.content, policy=email.policy.default)
        )
        return "250 OK"

    def subjects(self, to: str) -> list[str]:
        return [message["Subject"] for message in self.messages if message["To"] == to]
