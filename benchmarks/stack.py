"""The whole server as Compose runs it, with a database and a Redis to itself."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from django.db import connection
from django.utils import timezone

from benchmarks import setup
from harness.processes import Process, cpu_seconds, wait_until
from harness.receivers import TimedSmtp
from harness.servers import Postgres, Redis, Turnpost

TWO_WORKERS = ("turnpost", "serve", "--workers", 2)


@dataclass
class Stack:
    port: int
    smtp: TimedSmtp
    parts: Mapping[str, Sequence[Process]]

    def cpu_seconds(self) -> dict[str, float]:
        """Return the CPU time that each part has used so far."""
        return {
            name: sum(cpu_seconds(process.child.pid) for process in processes)
            for name, processes in self.parts.items()
        }


@dataclass
class Site:
    folder: Path
    postgres: Postgres
    quick: bool
    """Whether to sweep ten times as often as usual, in a run that only checks that it works."""

    def use_copy(self, name: str, *, of: str) -> str:
        """Copy a database, point this process's Django at the copy, and return its URL."""
        connection.close()
        self._url = self.postgres.new_database(name, copy_of=of)
        connection.settings_dict["NAME"] = name
        return self._url

    @contextmanager
    def stack(self, **variables: object) -> Iterator[Stack]:
        """Run the server on the last copy, and yield it once Celery has swept."""
        from games.models import Heartbeat  # It needs Django to be set up.

        with ExitStack() as running:
            redis, smtp = running.enter_context(Redis()), running.enter_context(TimedSmtp())
            variables |= {"DATABASE_URL": self._url, "REDIS_URL": redis.url, "EMAIL_URL": smtp.url}
            variables |= {"TURNPOST_SWEEP_SECONDS": 0.5} if self.quick else {}
            web = Turnpost(self.folder, TWO_WORKERS, TURNPOST_LIMITS=setup.HIGH_LIMITS, **variables)
            celery = [web.celery("worker", "--concurrency", 4), web.celery("beat")]
            for process in (*celery, web):
                running.enter_context(process)
                running.callback(process.kill)  # A graceful stop would wait for its backlog.
            wait_until(Heartbeat.objects.filter(celery_at__gt=timezone.now()).exists)
            yield Stack(
                web.port, smtp, {"web": [web], "postgres": [self.postgres], "celery": celery}
            )
