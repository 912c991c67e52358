"""Applies the record of erasures, and carries it along with the backups.

Nothing tells a restored database from any other, so every start applies the record.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import UUID

from django.core.management import CommandError
from django.db import DatabaseError

from accounts.me import erasure_record as record
from accounts.models import User
from config.backups import engines
from games.models import CatchUp
from games.players import deletion

logger = logging.getLogger(__name__)


def apply(*, say: Callable[[str], object] = logger.warning) -> None:
    """Erase again whoever is in the record, and back in the database. It must be migrated."""
    erased = record.erased_in_database()
    with _naming_the_file():
        returned = _children_first(record.complete(erased) - erased)
    jobs = [job for user_id in returned for job in deletion.begin_erasure_again(user_id)]
    deletion.finish(*jobs)
    if returned:
        say(f"Accounts that a restore had brought back, and are erased again: {len(returned)}.")
    for job in jobs:
        if job.kind == CatchUp.Kind.DEACTIVATION:
            say(f"Child {job.user_id} is deactivated: their only guardian in the backup is erased.")


def copy_to(folder: Path) -> None:
    """Bring the copy of the record in a folder of backups up to date."""
    with _naming_the_file():
        if ids := record.complete(record.erased_in_database()):
            record.merge(ids, into=folder / record.NAME)
            (folder / record.NAME).touch()  # Whatever removes old backups must leave it.


def gather(*, beside: Path) -> None:
    """Add to the record from the database and from the copy beside a backup, before a restore."""
    copy = beside.parent / record.NAME
    with _naming_the_file():
        # In a folder such as /tmp, anybody could have left a list of people to erase.
        if copy.exists() and copy.stat().st_uid != beside.stat().st_uid:
            raise CommandError(f"{copy} has another owner than {beside}. Chown it, or move it.")
        ids = record.read(copy)
        with suppress(DatabaseError):  # Damage may be the reason for the restore.
            if engines.current().exists():
                ids |= record.erased_in_database()
        record.complete(ids)


def _children_first(ids: set[UUID]) -> list[UUID]:
    """Find those of these accounts that the database has, children before their guardians."""
    users = User.objects.only("guardian").in_bulk(ids)
    return sorted(users, key=lambda id: users[id].guardian_id is None)


@contextmanager
def _naming_the_file() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CommandError(
            f"Cannot use the record of erasures, {error.filename or record.path()}: "
            f"{error.strerror}. This user must be able to read and write it."
        ) from None
