"""The `turnpost` command, which is also `python manage.py`."""

import os
import sys

from django.conf import settings
from django.core.management import execute_from_command_line
from django.db import DataError, Error, IntegrityError, connection


def main() -> None:
    if os.name == "nt":
        sys.exit("Turnpost does not run on Windows. Use WSL, or Docker Compose.")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if sys.argv[1:] in (["--version"], ["version"]):
        print(settings.TURNPOST_VERSION)
        return
    try:
        execute_from_command_line()
    except Error as error:
        # A refused row is no sign that the settings name the wrong database.
        if "--traceback" in sys.argv or isinstance(error, IntegrityError | DataError):
            raise
        sys.exit(
            f"Cannot use the database {connection.settings_dict['NAME']}: "
            f"{str(error).strip().splitlines()[0]}. "
            "Check DATABASE_URL and TURNPOST_DATA_DIR; a new database needs `turnpost migrate`."
        )
