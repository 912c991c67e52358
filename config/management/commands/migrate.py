from typing import Any

from django.core.management.commands import migrate
from django.db import connections

from config.backups import erasures
from config.database import migration_lock, schema


class Command(migrate.Command):
    help = "Bring the database up to date. If another process is doing so, wait for it."

    # Not `handle`: the checks before it open the database, which on SQLite may create it.
    def execute(self, *args: Any, **options: Any) -> Any:
        if options["plan"] or options["check_unapplied"]:
            return super().execute(*args, **options)
        database = connections[options["database"]]
        with migration_lock.held(database, on_wait=self._say_waiting):
            found = schema.Schema(database)
            found.refuse_if_newer()
            if found.is_empty:
                self.stdout.write(f"Making a new, empty database: {schema.location(database)}")
                self.stdout.flush()
            super().execute(*args, **options)
            if schema.Schema(database).is_current:
                erasures.apply(say=self.stdout.write)
            return None

    def _say_waiting(self) -> None:
        self.stdout.write("Waiting for another process to finish migrating.")
        self.stdout.flush()
