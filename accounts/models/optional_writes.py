"""Writes that a request can do without."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

from webapi.database import OUTAGES
from webapi.observability import logs

logger = logging.getLogger(__name__)


@contextmanager
def optional_write() -> Iterator[None]:
    """Do a read's bookkeeping, or skip it if the database is full, read-only or locked."""
    try:
        with _brief_wait():
            yield
    except OUTAGES as error:
        logger.warning("A write was left out. %s", logs.describe(error))


@contextmanager
def _brief_wait() -> Iterator[None]:
    """Wait only briefly for SQLite, where any writer keeps all others waiting."""
    if connection.vendor != "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute("PRAGMA busy_timeout = 100")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual}")
