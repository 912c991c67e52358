import shutil
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from config.backups import engines, erasures, files, postgresql, sqlite
from config.backups.engines import Engine
from config.database import migration_lock, schema
from games.retention.accounts import forget_warnings


class Command(BaseCommand):
    help = "Replace a stopped server's database with a backup. Erased accounts stay erased."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a backup, or - to read one from standard input")
        parser.add_argument(
            "--no-input", "--noinput", action="store_false", dest="interactive", help="do not ask"
        )

    def handle(self, *, file: str, interactive: bool, **options: Any) -> None:
        if file == "-" and interactive:
            raise CommandError("A backup on standard input needs --no-input.")
        engine = engines.current()
        try:
            with _as_file(file) as backup:
                _require_same_engine(engine, backup)
                _require_known_migrations(engine.migrations_in(backup))
                if interactive:
                    _require_stopped(engine)
                    _confirm(backup)
                _require_stopped(engine)
                # A server that starts meanwhile waits for this lock.
                with migration_lock.held(connection, on_wait=_refuse_as_in_use):
                    erasures.gather(beside=backup)
                    kept = engine.replace(backup)
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename or file}: {error.strerror}.") from None
        if kept:
            self.stdout.write(f"The database that was replaced is kept as {kept}.")
        call_command("migrate", interactive=False, verbosity=0, stdout=self.stdout)
        forget_warnings()
        self.stdout.write("Restored. Check it with `turnpost verify_log`, and start the server.")


@contextmanager
def _as_file(name: str) -> Iterator[Path]:
    if name != "-":
        yield Path(name)
        return
    with files.draft_in(settings.TURNPOST_DATA_DIR) as draft:
        with draft.open("wb") as copy:
            shutil.copyfileobj(sys.stdin.buffer, copy)
        yield draft


def _require_same_engine(engine: Engine, backup: Path) -> None:
    with backup.open("rb") as file:
        start = file.read(100)
    if start.startswith(engine.MAGIC):
        return
    if start.startswith(sqlite.MAGIC):
        raise CommandError(
            "That is a backup of SQLite, and DATABASE_URL names PostgreSQL. Unset it, or use "
            "`turnpost import_sqlite`."
        )
    if start.startswith(postgresql.MAGIC):
        raise CommandError("That is a backup of PostgreSQL. Set DATABASE_URL to restore it.")
    raise CommandError("That is not a backup from `turnpost backup` or `pg_dump --format custom`.")


def _require_known_migrations(applied: set[tuple[str, str]]) -> None:
    if not {("accounts", "0001_initial"), ("games", "0001_initial")} <= applied:
        raise CommandError("That backup does not hold a Turnpost database.")
    if unknown := schema.unknown_among(applied, MigrationLoader(None)):
        raise CommandError(
            f"That backup is from a newer version than {settings.TURNPOST_VERSION}: it has the "
            f"migration {unknown[0]}. Upgrade Turnpost first."
        )


def _require_stopped(engine: Engine) -> None:
    if engine.is_in_use():
        _refuse_as_in_use()


def _refuse_as_in_use() -> None:
    raise CommandError(
        "The database is in use. Stop the server, Celery and all else that is connected to it."
    )


def _confirm(backup: Path) -> None:
    answer = ""
    with suppress(EOFError):
        answer = input(
            f"This replaces the database {schema.location(connection)} with {backup}.\n"
            "All play since that backup is undone. Type yes to go on: "
        )
    if answer.strip().lower() != "yes":
        raise CommandError("Nothing was restored. Answer yes, or add --no-input.")
