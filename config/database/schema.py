"""Compares a database's migrations with this version's, so that neither runs on the other's."""

import logging
import time

from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader

from config.database.sqlite import file_of

logger = logging.getLogger(__name__)

RETRY_SECONDS = 1


class Schema:
    def __init__(self, database: BaseDatabaseWrapper) -> None:
        loader = MigrationLoader(database)
        applied = set(loader.applied_migrations)
        self._where = location(database)
        self._missing = set(loader.graph.nodes) - applied
        self._unknown = unknown_among(applied, loader)
        self.is_empty = not applied

    def refuse_if_newer(self) -> None:
        if self._unknown:
            raise SystemExit(
                f"The database {self._where} is from a later version of Turnpost: it has the "
                f"migration {self._unknown[0]}. Install that version again, or roll "
                "back with `turnpost restore` and a backup from before the upgrade."
            )

    def refuse_unless_current(self) -> None:
        self.refuse_if_newer()
        if self.is_empty:
            raise SystemExit(
                f"The database {self._where} is empty. Check DATABASE_URL and TURNPOST_DATA_DIR, "
                "or run `turnpost migrate` to set it up."
            )
        if self._missing:
            raise SystemExit(
                f"The database {self._where} is from an earlier version of Turnpost: it lacks the "
                f"migration {'.'.join(min(self._missing))}. Run `turnpost migrate` first."
            )

    @property
    def is_current(self) -> bool:
        return not (self._missing or self._unknown)


def unknown_among(applied: set[tuple[str, str]], loader: MigrationLoader) -> list[str]:
    """Name those of these migrations that only a later version has."""
    unknown = sorted(applied - loader.disk_migrations.keys())
    # An app that was taken out leaves its migrations behind, and does no harm.
    return [f"{app}.{name}" for app, name in unknown if app in loader.migrated_apps]


def wait_until_current(database: BaseDatabaseWrapper) -> None:
    """Wait for the database to be up and migrated, for a process that starts beside `serve`."""
    said = ""
    while cause := _cause_to_wait(database):
        if cause != said:
            logger.warning("Waiting for the database %s: %s", location(database), said := cause)
        time.sleep(RETRY_SECONDS)


def _cause_to_wait(database: BaseDatabaseWrapper) -> str:
    try:
        schema = Schema(database)
    except OperationalError as error:
        return str(error).strip().splitlines()[0]
    finally:
        database.close()
    schema.refuse_if_newer()
    return "" if schema.is_current else "it needs `turnpost migrate`"


def location(database: BaseDatabaseWrapper) -> str:
    """Say where a database is, without its password."""
    if database.vendor == "sqlite":
        return str(file_of(database))
    name, host = database.settings_dict["NAME"], database.settings_dict["HOST"]
    return f"{name} on {host or 'this machine'}"
