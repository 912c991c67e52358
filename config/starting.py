"""Prepares a database for a process that did not migrate it itself."""

from django.core.management import CommandError
from django.db import connection

from config.backups import erasures
from config.database.schema import Schema


def prepare_database() -> None:
    """Refuse another version's schema, and erase again whoever a restore has brought back."""
    Schema(connection).refuse_unless_current()
    try:
        erasures.apply()
    except CommandError as error:
        raise SystemExit(str(error)) from None  # Celery would log anything else, and carry on.
    connection.close()  # Workers may be forked from this process.
