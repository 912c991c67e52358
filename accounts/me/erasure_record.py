"""The ids of erased accounts, one to a line, in a file that restoring the database leaves alone.

An id is random and is never given out again, so it means the same person in any database.
"""

import fcntl
import logging
import os
from collections.abc import Collection
from functools import partial
from glob import escape
from pathlib import Path
from uuid import UUID

from django.conf import settings
from django.db import transaction

from accounts.models import User

logger = logging.getLogger(__name__)

NAME = "erasures.txt"


def path() -> Path:
    folder: Path = settings.TURNPOST_DATA_DIR
    return folder / NAME


def add_on_commit(ids: Collection[UUID]) -> None:
    """Record these erasures once they are final. One that is rolled back leaves no line."""
    transaction.on_commit(partial(_try_to_add, ids))


def _try_to_add(ids: Collection[UUID]) -> None:
    try:
        _append(path(), ids)
    except OSError:
        # The account is erased, and the rest of its deletion must go on.
        logger.exception("An erasure is not in %s until the next start or backup.", path())


def erased_in_database() -> set[UUID]:
    return set(User.objects.exclude(erased_at=None).values_list("id", flat=True))


def complete(more: set[UUID]) -> set[UUID]:
    """Add these ids to the record, with those that a restore left behind. Return all of it."""
    folder = path().parent
    # A restore by hand swaps the whole data folder, and keeps the old one under such a name.
    found = folder.parent.glob(f"{escape(folder.name)}-before-[0-9]*/{NAME}")
    # In a folder such as /tmp, anybody could have left a list of people to erase.
    left_behind = [file for file in found if file.stat().st_uid == folder.stat().st_uid]
    return merge(more.union(*map(read, left_behind)), into=path())


def merge(ids: set[UUID], *, into: Path) -> set[UUID]:
    """Add to a record the ids that it lacks, and return all of it."""
    known = read(into)
    if ids - known or not into.exists():
        _append(into, ids - known)
    return known | ids


def read(file: Path) -> set[UUID]:
    try:
        lines = file.read_text("utf-8-sig", errors="replace").splitlines()
    except FileNotFoundError:
        return set()
    ids = set()
    for number, line in enumerate(map(str.strip, lines), start=1):
        try:
            if line:
                ids.add(UUID(line))
        except ValueError:
            logger.warning("Line %s of %s is not an account's id, and is skipped.", number, file)
    return ids


def _append(file: Path, ids: Collection[UUID]) -> None:
    with open(file, "a+b", opener=partial(os.open, mode=0o600)) as record:
        fcntl.flock(record, fcntl.LOCK_EX)  # Over NFS, appending is not atomic.
        # A crash may have cut the last line short, and it must not swallow the next.
        if size := record.seek(0, os.SEEK_END):
            record.seek(size - 1)
            if record.read(1) != b"\n":
                record.write(b"\n")
        record.write("".join(f"{id}\n" for id in sorted(ids)).encode())
        record.flush()
        os.fsync(record.fileno())
