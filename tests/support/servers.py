"""Throwaway servers on loopback. Each is a context manager."""

import asyncio
import email
import email.policy
import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psycopg
from aiosmtpd.controller import Controller

from tests.support.programs import environment, find

# Below 32768, where outgoing connections take none, and a range of its own for each process.
_ports = itertools.cycle(range(20000 + os.getpid() % 120 * 100, 20100 + os.getpid() % 120 * 100))


def free_port():
    for port in itertools.islice(_ports, 100):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise RuntimeError("No port is free.")


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
        return True
    return False


def wait_until(condition, seconds=60):
    give_up_at = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > give_up_at:
            raise TimeoutError(f"Still false after {seconds} seconds: {condition}")
        time.sleep(0.1)
    return result


class Process:
    stop_signal = signal.SIGTERM

    def __init__(self, command, *, port=None, **options):
        self.command, self.port, self.options = [str(part) for part in command], port, options
        self._log = tempfile.NamedTemporaryFile("a")  # noqa: SIM115

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        print(f"--- {' '.join(self.command)}\n{self.output}")  # pytest shows this on a failure
        self._log.close()

    @property
    def output(self):
        return Path(self._log.name).read_text()

    def start(self):
        self.child = subprocess.Popen(
            self.command,
            stdin=subprocess.DEVNULL,
            stdout=self._log,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            **self.options,
        )
        try:
            wait_until(lambda: self.child.poll() is not None or self.is_ready())
            assert self.child.poll() is None, self.output
        except BaseException:
            self.stop()
            raise

    def is_ready(self):
        return self.port is None or is_listening(self.port)

    def stop(self):
        self.child.send_signal(self.stop_signal)
        with suppress(subprocess.TimeoutExpired):
            self.child.wait(20)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.child.pid, signal.SIGKILL)
        self.child.wait()


class Postgres(Process):
    stop_signal = signal.SIGINT

    def __init__(self):
        self.folder = tempfile.mkdtemp(prefix="turnpost-postgres-")
        options = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL will not run as root.
            shutil.chown(self.folder, "nobody")
            options["user"] = "nobody"
        initdb = [find("initdb"), "-U", "turnpost", "-A", "trust", "-E", "UTF8", "--locale=C", "-N"]
        subprocess.run([*initdb, "data"], check=True, capture_output=True, **options)
        port = free_port()
        self.url = f"postgres://turnpost@127.0.0.1:{port}/postgres"
        command = [find("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", "", "-F"]
        super().__init__(command, port=port, **options)

    def is_ready(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True
        return False

    def __exit__(self, *error):
        super().__exit__(*error)
        shutil.rmtree(self.folder)


class Redis(Process):
    def __init__(self):
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        command = [find("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""]
        super().__init__(command, port=port)


class Turnpost(Process):
    """`turnpost serve`, run in a folder outside the checkout."""

    def __init__(self, folder, command=("turnpost", "serve"), **variables):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        command = [*command, "--host", "127.0.0.1", "--port", port]
        super().__init__(command, port=port, cwd=folder, env=environment(**variables))

    def run(self, *command):
        """Another command, with the server's folder and environment."""
        return subprocess.run(command, capture_output=True, text=True, timeout=120, **self.options)


class Smtp:
    def __init__(self):
        self.messages = []
        self.refusal = None
        self.hangs, self.hanging = False, []
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port)

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *error):
        self._controller.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.hangs:
            self.hanging.append(address)
            await asyncio.sleep(3600)
        if not self.refusal:
            envelope.rcpt_tos.append(address)
        return self.refusal or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.messages.append(message)
        return "250 OK"

    def subjects(self, to):
        return [message["Subject"] for message in self.messages if message["To"] == to]
