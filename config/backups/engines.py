"""The interface that `backup` and `restore` use for each kind of database."""

from pathlib import Path
from typing import Protocol

from django.db import connection

from config.backups import postgresql, sqlite


class Engine(Protocol):
    SUFFIX: str
    """What a backup's name ends with."""
    MAGIC: bytes
    """What a backup starts with."""

    def exists(self) -> bool:
        """Say whether there is a Turnpost database to back up."""

    def dump(self, file: Path) -> None:
        """Write a backup into an empty file."""

    def migrations_in(self, file: Path) -> set[tuple[str, str]]:
        """Check that a backup is whole, and list its migrations by app and name."""

    def is_in_use(self) -> bool:
        """Say whether another process has the database open."""

    def replace(self, file: Path) -> Path | None:
        """Put a backup in the database's place, and return the file that keeps what was there."""


def current() -> Engine:
    return postgresql if connection.vendor == "postgresql" else sqlite
