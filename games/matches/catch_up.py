"""Takes a change to an account to each of its matches, one short transaction at a time.

So nobody waits long for a lock, however many matches there are. A `CatchUp` is saved with the
change itself, and the scheduler finishes one that is left, as after a kill. A step may run twice.
"""

import logging
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, TypeAlias
from uuid import UUID

from django.db import connection
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.matches.change import LockedMatch
from games.matches.locking import lock
from games.models import CatchUp, Invitation, Seat

logger = logging.getLogger(__name__)

Steps: TypeAlias = Iterator[None]
"""A generator that yields after each transaction."""

LEASE = timedelta(seconds=15)
SQLITE_WORK_SECONDS, SQLITE_REST_SECONDS = 0.25, 0.12
"""Work, then rest: another writer looks for SQLite's one lock only every 0.1 s."""


def begin(user: User, kind: CatchUp.Kind, **details: Any) -> CatchUp:
    """Store a catch-up. Call it in the transaction that changes the user, who is locked."""
    return CatchUp.objects.create(user=user, kind=kind, due_at=timezone.now() + LEASE, **details)


def run(job: CatchUp, steps: Steps, *, most: int | None = None) -> None:
    """Run the steps and delete the job. After `most` steps, leave the rest to the scheduler."""
    row = CatchUp.objects.filter(id=job.id)
    for count, _ in enumerate(with_rests(steps), start=1):
        if count == most:
            row.update(due_at=timezone.now())
            return
    row.delete()


def with_rests(steps: Steps) -> Steps:
    """Leave other writers room between the steps, on SQLite."""
    rested_at = time.monotonic()
    for _ in steps:
        yield
        if connection.vendor == "sqlite" and time.monotonic() - rested_at > SQLITE_WORK_SECONDS:
            time.sleep(SQLITE_REST_SECONDS)
            rested_at = time.monotonic()


def try_to_run(job: CatchUp, steps: Steps, *, most: int | None = None) -> None:
    """Run a job for a request, and only log a failure: the request's change is stored already."""
    try:
        run(job, steps, most=most)
    except Exception:
        logger.exception("%s is left to the scheduler.", job)


def live_match_ids(user_id: UUID) -> set[UUID]:
    """Find the live matches where the user has a seat, or has got or sent an invitation."""
    seats = Seat.objects.filter(user=user_id, rank=None, match__ended_at=None).values_list("match")
    theirs = Q(user=user_id) | Q(sender=user_id)
    held = Invitation.objects.filter(Invitation.PENDING, theirs).values_list("match")
    return {id for (id,) in seats.union(held)}


def each_match(match_ids: Iterable[UUID], change: Callable[[LockedMatch], None]) -> Steps:
    """Change each match under its lock. An error holds up no other, and is raised at the end."""
    failure = Failure()
    for match_id in match_ids:
        with failure.kept(), lock(match_id) as locked:
            change(locked)
        yield
    failure.raise_if_any()


def in_turn(*parts: Steps) -> Steps:
    """Run each part. An error holds up no other, and is raised at the end."""
    failure = Failure()
    for part in parts:
        with failure.kept():
            yield from part
    failure.raise_if_any()


class Failure:
    """Keeps the last error of some steps, so that the others run before it is raised."""

    error: Exception | None = None

    @contextmanager
    def kept(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if connection.connection is None or not connection.is_usable():
                raise  # No other step could run.
            self.error = error

    def raise_if_any(self) -> None:
        if self.error:
            raise self.error
