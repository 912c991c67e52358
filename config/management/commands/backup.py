from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.backups import engines, erasures, files


class Command(BaseCommand):
    help = "Copy the database to a new file, which only you can read. Safe on a running server."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", help="a new file, or a folder to make one in, named by the time"
        )

    def handle(self, *, file: str, **options: Any) -> None:
        given = Path(file)
        if file.endswith("/") and not given.is_dir():
            raise CommandError(f"Cannot write into {file}: there is no such folder. Make it first.")
        engine = engines.current()
        if not engine.exists():
            raise CommandError(
                "There is no database here. Check TURNPOST_DATA_DIR and DATABASE_URL."
            )
        is_folder = given.is_dir()
        backup = files.dated(given, "turnpost", engine.SUFFIX) if is_folder else given
        with files.created(backup) as draft:
            engine.dump(draft)
        self.stdout.write(f"Wrote {backup}.")
        if is_folder:
            erasures.copy_to(given)
