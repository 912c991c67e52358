from pathlib import Path

from django.db.backends.base.base import BaseDatabaseWrapper


def file_of(database: BaseDatabaseWrapper) -> Path:
    """Find the file that holds a SQLite database."""
    return Path(str(database.settings_dict["NAME"]).removeprefix("file:")).resolve()
