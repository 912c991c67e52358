"""Django's SQLite backend, on files that other users of the machine cannot read."""

import stat
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

from config.database.sqlite import file_of

OWNER_ONLY = 0o600


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.is_in_memory_db():
            _keep_private(file_of(self))
        return super().get_new_connection(conn_params)


def _keep_private(file: Path) -> None:
    # An existing file is never opened here, since closing it would drop SQLite's locks.
    # SQLite gives the files beside it the same mode, and reports a path that cannot be used.
    with suppress(OSError):
        file.touch(OWNER_ONLY, exist_ok=False)
    for suffix in ("", "-wal", "-shm"):
        _hide(Path(f"{file}{suffix}"))


def _hide(file: Path) -> None:
    """Make a file private if everybody can read it. One shared with a group alone stays so."""
    with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
        if file.is_file() and file.stat().st_mode & stat.S_IRWXO:
            file.chmod(OWNER_ONLY)
