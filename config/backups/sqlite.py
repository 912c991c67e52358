"""Backs up and restores the embedded database. A backup is a database file of its own."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError
from django.db import DatabaseError, connection

from config.backups import files
from config.database.sqlite import file_of

SUFFIX = ".sqlite3"
MAGIC = b"SQLite format 3\0"


def exists() -> bool:
    return file_of(connection).is_file() and "games_match" in connection.introspection.table_names()


def dump(file: Path) -> None:
    try:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(file)])
    except DatabaseError as error:
        raise CommandError(f"The backup failed: {error}.") from None


def migrations_in(file: Path) -> set[tuple[str, str]]:
    try:
        with closing(_read_only(file)) as backup:
            # SQLite reads the missing end of a page as zeros, which may pass its own check.
            if file.stat().st_size % backup.execute("PRAGMA page_size").fetchone()[0]:
                raise sqlite3.DatabaseError("it is cut short")
            if (verdict := backup.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict.splitlines()[-1])
            if not backup.execute("PRAGMA table_info(django_migrations)").fetchall():
                return set()
            return set(backup.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.Error as error:
        raise CommandError(f"The backup is damaged: {error}.") from None


def is_in_use() -> bool:
    connection.close()
    if not file_of(connection).exists():
        return False
    # In WAL mode even an idle connection holds a shared lock, which this one must wait for.
    with closing(sqlite3.connect(file_of(connection), timeout=2)) as probe:
        try:
            probe.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.DatabaseError as error:
            # Any other error is damage, which is what a restore is for.
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def replace(file: Path) -> Path | None:
    connection.close()
    live = file_of(connection)
    with files.draft_in(live.parent) as draft:
        try:
            with closing(_read_only(file)) as backup, closing(sqlite3.connect(draft)) as copy:
                backup.backup(copy)
        except sqlite3.Error as error:
            raise CommandError(f"Cannot copy the backup into {live.parent}: {error}.") from None
        if os.geteuid() == 0:  # The server's user must still be able to open it.
            owner = (live if live.exists() else live.parent).stat()
            os.chown(draft, owner.st_uid, owner.st_gid)
        kept = files.dated(live.parent, "before-restore", SUFFIX)
        # A journal that was left in place would be played into the restored file.
        for ending in ("", "-wal", "-shm", "-journal"):
            if (old := Path(f"{live}{ending}")).exists():
                old.chmod(0o600)
                old.rename(f"{kept}{ending}")
        files.move(draft, live)
    return kept if kept.exists() else None


def _read_only(file: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)
