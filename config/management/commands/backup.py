from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection


class Command(BaseCommand):
    help = "Copy the embedded database to a new file. Safe on a running server."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This is for the embedded database. For PostgreSQL, use pg_dump.")
        if not Path(connection.settings_dict["NAME"]).is_file():
            raise CommandError("There is no database here. Check TURNPOST_DATA_DIR.")
        try:
            file.touch(mode=0o600, exist_ok=False)
        except OSError as error:
            raise CommandError(f"Cannot create {file}: {error.strerror}.") from None
        try:
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(file)])
        except BaseException:
            file.unlink()  # Half a backup must not pass for one.
            raise
        self.stdout.write(f"Wrote {file}.")
