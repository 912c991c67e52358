import multiprocessing
import os
import shutil
import socket
import sys
import tempfile
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import Server

from config import starting
from config.database import schema
from config.env import exposure
from config.server import connections, cores, worker
from config.server.probe import Probe
from config.server.scheduler import Scheduler


class Command(BaseCommand):
    help = "Migrate, then serve the API, its docs and the admin. With no Celery, keep time too."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument("--workers", type=int, default=1, help="default: %(default)s")
        parser.add_argument(
            "--threads", type=int, default=2, help="for each worker; default: %(default)s"
        )
        parser.add_argument(
            "--no-migrate", action="store_true", help="leave that to `turnpost migrate`"
        )

    def handle(self, *, host: str, port: int, workers: int, threads: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        if not 1 <= threads <= 64:
            raise CommandError("--threads must be from 1 to 64.")
        address = _free_address(host, port)
        _refuse_unsafe_settings(address)
        if options["no_migrate"]:
            starting.prepare_database()
        else:
            call_command("migrate", interactive=False, verbosity=0)
        connection.close()

        # A forked worker would inherit the scheduler's threads and its SQLite locks.
        multiprocessing.set_start_method("spawn", force=True)
        server = Server(
            "config.wsgi:application",
            address=address,
            port=port,
            interface=Interfaces.RSGI,
            http=HTTPModes.http1,
            http1_settings=connections.HTTP,
            backpressure=(fitting := self._connections_that_fit()),
            websockets=False,
            workers=workers,
            respawn_failed_workers=True,
            workers_kill_timeout=15,
            log_level=LogLevels.warning,
        )
        for part in (Probe(), Scheduler()):
            server.on_startup(part.start)
            server.on_shutdown(part.stop)
        url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        settings.TURNPOST_LINK_URL = settings.TURNPOST_PUBLIC_URL or url
        self._announce(url)
        with tempfile.TemporaryDirectory(prefix="turnpost-metrics-") as folder:
            # Each worker counts in a file there, and any of them can add the files up.
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
            is_pinned = settings.TURNPOST_PIN_WORKERS and cores.are_all_taken_by(workers)
            claims = Path(folder) if is_pinned else None
            load = partial(worker.load, threads=threads, connections=fitting, core_claims=claims)
            server.serve(target_loader=load, wrap_loader=False)

    def _connections_that_fit(self) -> int:
        wanted: int = settings.TURNPOST_MAX_CONNECTIONS
        if (fitting := connections.make_room_for(wanted)) < wanted:
            self.stderr.write(
                f"The limit on open files leaves room for {fitting} connections a worker, not "
                f"{wanted}. Raise `ulimit -Hn` to {wanted + connections.OTHER_FILES}, or lower "
                "TURNPOST_MAX_CONNECTIONS."
            )
        return fitting

    def _announce(self, url: str) -> None:
        command, play = _own_command(), f"  Play          {url}/play\n"
        self.stdout.write(
            f"Turnpost {settings.TURNPOST_VERSION} is starting. Stop it with Ctrl-C.\n"
            f"{play if settings.TURNPOST_CLIENT else ''}"
            f"  API docs      {url}/api/docs\n"
            f"  Admin         {url}/admin/\n"
            f"  Staff user    {command} createsuperuser\n"
            f"  Watch a game  {command} demo --url {url}\n"
            f"  Database      {connection.display_name}, {schema.location(connection)}\n"
            f"  Scheduler     {'Celery worker and beat' if settings.REDIS_URL else 'built in'}\n"
        )
        self.stdout.flush()


def _refuse_unsafe_settings(address: str) -> None:
    """Check what only this server knows: where it listens, and that it speaks no TLS."""
    if not exposure.is_loopback(address):
        server = f"a server that listens on {address}"
        exposure.refuse_printed_mail(settings.EMAIL_BACKEND, server=server)
    if settings.TURNPOST_PUBLIC_URL.startswith("https:") and not settings.TURNPOST_PROXIES:
        raise SystemExit(exposure.NO_PROXIES)


def _own_command() -> str:
    program = Path(sys.argv[0])
    if program.suffix == ".py":
        return f"python {program}"
    return program.name if shutil.which(program.name) == str(program) else str(program)


def _free_address(host: str, port: int) -> str:
    """Return the host's IP address, or refuse a busy port, which Granian would silently share."""
    if not 1 <= port <= 65535:
        raise CommandError("--port must be from 1 to 65535.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as probe:
            return str(probe.getsockname()[0])
    except OSError as error:
        raise CommandError(f"Cannot listen on {host}:{port}: {error.strerror}") from None
