"""Backs up and restores PostgreSQL with its own programs. A backup is a custom-format dump."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Generator, Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import IO, cast

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from psycopg import pq
from psycopg.conninfo import make_conninfo

from config.backups import files

SUFFIX = ".dump"
MAGIC = b"PGDMP"

_OTHER_SESSIONS = """
SELECT count(*) FROM pg_stat_activity
WHERE datname = current_database() AND usename = session_user AND pid <> pg_backend_pid()
AND backend_type = 'client backend'"""

_TRIGGER_FUNCTIONS = """
SELECT DISTINCT tgfoid::regprocedure::text FROM pg_trigger
JOIN pg_proc ON pg_proc.oid = tgfoid
WHERE NOT tgisinternal AND tgrelid = ANY(%s::regclass[])
AND pronamespace = current_schema()::regnamespace"""


def exists() -> bool:
    return "games_match" in connection.introspection.table_names()


def dump(file: Path) -> None:
    _run("pg_dump", "--format=custom", f"--file={file}", *_connection_arguments())


def migrations_in(file: Path) -> set[tuple[str, str]]:
    _program("psql")  # Better missed now than after the question.
    _run("pg_restore", f"--file={os.devnull}", str(file.resolve()))  # Reads it to the end.
    script = _run(
        "pg_restore", "--data-only", "--table=django_migrations", "--file=-", str(file.resolve())
    )
    rows = (line.split("\t") for line in script.splitlines())
    return {(row[1], row[2]) for row in rows if len(row) == 4}


def is_in_use() -> bool:
    # The sessions of a server that has just stopped take a moment to go.
    for _ in range(10):
        with connection.cursor() as cursor:
            cursor.execute(_OTHER_SESSIONS)
            if not cursor.fetchone()[0]:
                return False
        time.sleep(0.2)
    return True


def replace(file: Path) -> Path | None:
    kept: Path | None = None
    if exists():
        kept = files.dated(settings.TURNPOST_DATA_DIR, "before-restore", SUFFIX)
        try:
            with files.created(kept) as draft:
                dump(draft)
        except CommandError as error:
            raise CommandError(
                f"{error}\nSo the database cannot be kept. Set DATABASE_URL to an empty one."
            ) from None
    elif _own_tables():
        raise CommandError("DATABASE_URL names another application's database. Give an empty one.")
    try:
        with closing(_script(file, first=_drop_statements())) as script:
            _run(
                "psql",
                "--no-psqlrc",
                "--set=ON_ERROR_STOP=1",
                *_connection_arguments(),
                lines=script,
            )
    except CommandError as error:
        raise CommandError(f"{error}\nThe restore was rolled back.") from None
    connection.close()
    return kept


def _own_tables() -> list[str]:
    """List our tables. They are known by prefix, since they may be from another version."""
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    return [name for name in connection.introspection.table_names() if name.startswith(prefixes)]


def _drop_statements() -> str:
    """Write the SQL that drops our tables and their triggers' functions."""
    # `pg_restore --clean` drops only what the backup has, and migrations may have added more.
    tables = [connection.ops.quote_name(name) for name in _own_tables()]
    with connection.cursor() as cursor:
        cursor.execute(_TRIGGER_FUNCTIONS, [tables])
        functions = [name for (name,) in cursor.fetchall()]
    drops = [f"DROP TABLE {name} CASCADE;\n" for name in tables]
    return "".join(drops + [f"DROP FUNCTION {name};\n" for name in functions])


def _script(file: Path, *, first: str) -> Generator[bytes, None, None]:
    """Make one transaction of a backup. If anything stops it short, it has no COMMIT."""
    yield f"BEGIN;\n{first}".encode()
    options = ["--clean", "--if-exists", "--no-owner", "--no-acl", "--no-comments", "--file=-"]
    command = [_program("pg_restore"), *options, str(file.resolve())]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as reader:
        for line in cast(IO[bytes], reader.stdout):
            # From version 17 it writes this, whatever the server, and an older one refuses it.
            if line != b"SET transaction_timeout = 0;\n":
                yield line
    if reader.returncode:
        raise CommandError("pg_restore could not read the backup.")
    yield b"COMMIT;\n"


def _connection_arguments() -> list[str]:
    """Give the arguments that name the database. Anybody can read them, so they hold no secret."""
    public = {each.keyword.decode() for each in pq.Conninfo.get_defaults() if not each.dispchar}
    given = connection.get_connection_params()
    address = make_conninfo(**{name: given[name] for name in given if name in public})
    return ["--no-password", f"--dbname={address}"]


def _run(name: str, *arguments: str, lines: Iterable[bytes] = ()) -> str:
    """Run one of PostgreSQL's programs with these lines as its input, and return its output."""
    password = connection.get_connection_params().get("password")
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        # If it stops reading, it has failed, and says why.
        with (
            suppress(BrokenPipeError),
            subprocess.Popen(
                [_program(name), *arguments],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=errors,
                env=os.environ | ({"PGPASSWORD": password} if password else {}),
            ) as process,
        ):
            cast(IO[bytes], process.stdin).writelines(lines)
        if process.wait():
            # The rest of what it says may be long, or quote a row.
            said = [line for line in _text(errors).splitlines() if "error" in line.lower()]
            reason = " ".join(said) or f"it exited with {process.returncode}"
            advice = f"\n{_how_to_install()}" if "version" in reason else ""
            raise CommandError(f"{name} failed: {reason}{advice}")
        return _text(output)


def _text(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read().decode(errors="replace")


def _program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise CommandError(f"{name} is not on the PATH. {_how_to_install()}")


def _how_to_install() -> str:
    major = connection.get_database_version()[0]
    return (
        f"Install PostgreSQL's client programs, as new as the server ({major}) and as the pg_dump "
        f"that made any backup. On Debian, for example: apt install postgresql-client-{major}"
    )
