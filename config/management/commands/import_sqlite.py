from argparse import ArgumentParser
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.contrib.auth.models import Group
from django.contrib.contenttypes.models import ContentType
from django.core.management import BaseCommand, CommandError, call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction

from accounts.models import User
from config.backups import erasures
from config.database.schema import Schema
from config.env import database
from games.models import Heartbeat, Outage, Tally

SOURCE = "source"
CHUNK = 1000


class Command(BaseCommand):
    help = "Copy a stopped server's embedded database into the empty one that DATABASE_URL names."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="such as data/turnpost.sqlite3")

    def handle(self, *, file: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to copy into.")
        _open_source(file)
        call_command("migrate", interactive=False, verbosity=0)
        if User.objects.exists():
            raise CommandError("The database that DATABASE_URL names has users. Give an empty one.")
        # `dumpdata` and `loaddata` would not do: they drop microseconds, and update the log.
        models = list(apps.get_models(include_auto_created=True))
        with transaction.atomic(), transaction.atomic(SOURCE), connection.cursor() as cursor:
            # Migrating, or a server that was started early, made these with ids of their own.
            for made in (Group, ContentType, Heartbeat, Outage, Tally):
                made.objects.all().delete()
            for model in models:
                self._copy(model)
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
        erasures.apply(say=self.stdout.write)
        self.stdout.write("Copied. Check it with `turnpost verify_log`.")

    def _copy(self, model: Any) -> None:
        table = model._base_manager
        rows, count = table.using(SOURCE).iterator(CHUNK), 0
        while chunk := list(islice(rows, CHUNK)):
            count += len(table.bulk_create(chunk))
        self.stdout.write(f"{model._meta.label}: {count}")


def _open_source(file: Path) -> None:
    if not file.is_file():
        raise CommandError(f"There is no file {file}.")
    source = {"default": database.parse_url("", default_file=file)}
    connections.settings[SOURCE] = connections.configure_settings(source)["default"]
    try:
        schema = Schema(connections[SOURCE])
    except DatabaseError:
        raise CommandError(f"{file} is not a SQLite database.") from None
    schema.refuse_if_newer()
    if not schema.is_current:
        raise CommandError(f"{file} is not from this release. Run `turnpost migrate` on it first.")
