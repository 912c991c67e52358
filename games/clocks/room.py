"""Finds out whether the database has room for a move, and holds the clocks while it has none.

A row that is updated again and again reuses its own page, so a heartbeat alone proves nothing.
"""

import errno
import tempfile
from contextlib import suppress
from pathlib import Path

from django.db import Error, OperationalError, connection, transaction

from games.clocks import outages

KILOBYTES = 512
"""More than a move takes if each of its tables and indexes needs a new page."""

_DISK_FULL, _OVER_TEMP_FILE_LIMIT = "53100", "53400"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def prove() -> None:
    """Write a temporary file on the database's disk, or hold the clocks and raise its error."""
    try:
        if connection.vendor == "postgresql":
            _write_on_postgresql()
        else:
            _write_beside_sqlite()
    except Error as error:
        hold_clocks_if_lacking(error)
        raise


def hold_clocks_if_lacking(error: BaseException) -> bool:
    """Hold the clocks if this write failed for lack of room, and say whether it did.

    That catches a quota or a tablespace which `prove` cannot see. No other error counts, since a
    player might be able to repeat it at will.
    """
    cause = error.__cause__
    is_lacking = isinstance(error, OperationalError) and (
        getattr(cause, "sqlstate", None) == _DISK_FULL
        or getattr(cause, "sqlite_errorname", None) in ("SQLITE_FULL", "SQLITE_IOERR_WRITE")
        or getattr(cause, "errno", None) in _NO_ROOM
    )
    if is_lacking:
        with suppress(Error):  # Then no heartbeat can be written either, which holds them too.
            outages.note_no_room()
    return is_lacking


def _write_on_postgresql() -> None:
    # A function's rows go to a file once they outgrow `work_mem`. Unlike a table of ballast, that
    # writes no WAL, leaves nothing to vacuum, and takes no lock that `pg_dump` would hold up.
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(
                "SELECT set_config('work_mem', '64kB', true),"
                " set_config('temp_tablespaces', '', true)"
            )
            cursor.execute(
                "SELECT count(*) FROM unnest(array_fill(repeat('x', 1024), ARRAY[%s]))", [KILOBYTES]
            )
    except OperationalError as error:
        # A server that forbids temporary files can still take moves.
        if getattr(error.__cause__, "sqlstate", None) != _OVER_TEMP_FILE_LIMIT:
            raise


def _write_beside_sqlite() -> None:
    folder = Path(connection.settings_dict["NAME"]).resolve().parent
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(bytes(KILOBYTES * 1024))
    except OSError as error:
        # Another error, such as too many open files, says nothing of SQLite's own files.
        if error.errno in _NO_ROOM:
            raise OperationalError(error.strerror) from error
