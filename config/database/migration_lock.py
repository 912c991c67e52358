"""Lets one process at a time migrate a database. The lock goes when its process does."""

import fcntl
import os
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper

from config.database.sqlite import file_of

ADVISORY_KEY = int.from_bytes(b"turnpost")


@contextmanager
def held(database: BaseDatabaseWrapper, *, on_wait: Callable[[], None]) -> Iterator[None]:
    lock = _advisory_lock if database.vendor == "postgresql" else _file_lock
    with lock(database) as try_to_take:
        if not try_to_take():
            on_wait()
            while not try_to_take():
                time.sleep(0.2)
        yield


@contextmanager
def _advisory_lock(database: BaseDatabaseWrapper) -> Iterator[Callable[[], bool]]:
    """Lock in a transaction on its own connection, since a pooler may hand on a session's lock."""

    def try_to_take() -> bool:
        with own.cursor() as cursor:
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [ADVISORY_KEY])
            is_taken: bool = cursor.fetchone()[0]
        if not is_taken:
            own.rollback()  # Whoever is migrating may need this place in the pool.
        return is_taken

    with closing(database.copy()) as own:
        own.set_autocommit(False)
        yield try_to_take
        own.rollback()  # Closing frees the lock too, but not by the time that it returns.


@contextmanager
def _file_lock(database: BaseDatabaseWrapper) -> Iterator[Callable[[], bool]]:
    """Lock a file beside the database, since closing its own file would drop SQLite's locks."""

    def try_to_take() -> bool:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    try:
        descriptor = os.open(f"{file_of(database)}-migrate", os.O_RDONLY | os.O_CREAT, 0o644)
    except OSError as error:
        raise OperationalError(error.strerror) from error
    try:
        yield try_to_take
    finally:
        os.close(descriptor)
