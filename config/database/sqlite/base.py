"""Django's SQLite backend, on files that other users of the machine cannot read."""

import stat
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

OWNER_ONLY = 0o600


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        file = Path(str(self.settings_dict["NAME"]).removeprefix("file:").partition("?")[0])
        # An existing file is never opened here, since closing it would drop SQLite's locks.
        # SQLite gives the files beside it the same mode, and reports a path that cannot be used.
        with suppress(OSError):
            file.touch(OWNER_ONLY, exist_ok=False)
        for suffix in ("", "-wal", "-shm"):
            _hide(Path(f"{file.resolve()}{suffix}"))
        return super().get_new_connection(conn_params)


def _hide(file: Path) -> None:
    """Close a file that everybody can read. One that is shared with a group alone stays so."""
    with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
        if file.is_file() and file.stat().st_mode & stat.S_IRWXO:
            file.chmod(OWNER_ONLY)
