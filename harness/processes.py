"""Child processes on loopback."""

import itertools
import os
import re
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self, TypeVar

T = TypeVar("T")

# Below 32768, where outgoing connections take none, and a range of its own for each process.
_ports = itertools.cycle(range(20000 + os.getpid() % 120 * 100, 20100 + os.getpid() % 120 * 100))


def free_port() -> int:
    for port in itertools.islice(_ports, 100):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise RuntimeError("No port is free.")


def is_listening(port: int) -> bool:
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
        return True
    return False


def wait_until(condition: Callable[[], T], seconds: float = 60) -> T:
    give_up_at = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > give_up_at:
            raise TimeoutError(f"Still false after {seconds} seconds: {condition}")
        time.sleep(0.1)
    return result


class Process:
    """A child process for a `with` block. If the block fails, the end of its output is printed."""

    stop_signal = signal.SIGTERM

    def __init__(self, command: Iterable[object], *, port: int = 0, **options: Any) -> None:
        self.command, self.port, self.options = [str(part) for part in command], port, options
        self._log = tempfile.NamedTemporaryFile("a")  # noqa: SIM115

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()
        # A fixture is not told of its test's failure, and pytest shows this only after one.
        if any(error) or "PYTEST_CURRENT_TEST" in os.environ:
            print(f"--- {' '.join(self.command)}\n{self.output[-2000:]}")
        self._log.close()

    @property
    def output(self) -> str:
        return Path(self._log.name).read_text()

    def start(self) -> None:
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
            assert self.child.poll() is None, self.output[-5000:]
        except BaseException:
            self.stop()
            raise

    def is_ready(self) -> bool:
        return not self.port or is_listening(self.port)

    def stop(self) -> None:
        self.child.send_signal(self.stop_signal)
        with suppress(subprocess.TimeoutExpired):
            self.child.wait(20)
        self.kill()

    def kill(self) -> None:
        """Send SIGKILL to it and to all that it started."""
        self._signal_all(signal.SIGKILL)
        self.child.wait()
        wait_until(lambda: not (self.port and is_listening(self.port)))

    @contextmanager
    def freeze(self) -> Iterator[None]:
        """Suspend it and all that it started. Its sockets stay open, and nothing answers."""
        os.killpg(self.child.pid, signal.SIGSTOP)  # First, so that it starts no more children.
        try:
            self._signal_all(signal.SIGSTOP)
            yield
        finally:
            self._signal_all(signal.SIGCONT)

    def _signal_all(self, number: signal.Signals) -> None:
        # PostgreSQL's children each lead a group of their own.
        for group in [*(self.children() if self.child.poll() is None else ()), self.child.pid]:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(group, number)

    def children(self, running: str = "") -> list[int]:
        """Return the children whose command line holds `running`. With no /proc, it finds none."""
        found = []
        for listing in Path(f"/proc/{self.child.pid}/task").glob("*/children"):
            with suppress(OSError):
                for pid in listing.read_text().split():
                    if running in Path(f"/proc/{pid}/cmdline").read_text():
                        found.append(int(pid))
        return found


def megabytes(pid: int, *, peak: bool = False) -> float:
    """Return a process's resident memory, on Linux."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.findall(rf"{'VmHWM' if peak else 'VmRSS'}:\s+(\d+)", status)[0]) * 1024 / 1e6


def cpu_seconds(pid: int) -> float:
    """Return the CPU time of a process and all that it started. With no /proc, it is 0."""
    used = 0.0
    with suppress(OSError):
        # Its own user and system time, then those of the children that it has waited for.
        ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
        used = sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            used += sum(cpu_seconds(int(child)) for child in listing.read_text().split())
    return used
