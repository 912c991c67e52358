from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.backups import engines, erasures, files


class Command(BaseCommand):
    help = "Copy the database to a new file, which only you can read. Safe on a running server."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", type=Path, help="a new file, or a folder to make one in, named by the time"
        )

    def handle(self, *, file: Path, **options: Any) -> None:
        engine = engines.current()
        if not engine.exists():
            raise CommandError(
                "There is no database here. Check TURNPOST_DATA_DIR and DATABASE_URL."
            )
        folder = file if file.is_dir() else None
        if folder:
            file = files.dated(folder, "turnpost", engine.SUFFIX)
        with files.created(file) as draft:
            engine.dump(draft)
        self.stdout.write(f"Wrote {file}.")
        if folder:
            erasures.copy_to(folder)
