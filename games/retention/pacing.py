"""Keeps retention's share of a sweep short, so that the other chores are not kept waiting."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from accounts.models import User
from games.matches import catch_up
from games.models import Match
from webapi import database

logger = logging.getLogger(__name__)

SECONDS_A_SWEEP = 1.0
PUT_OFF = timedelta(minutes=30)


def work_on(model: type[User | Match], ids: Iterable[UUID], work: Callable[[UUID], None]) -> None:
    """Work on these rows until the time is up. One that fails is put off, and holds up no other."""

    def attempt(id: UUID) -> None:
        with put_off_if_it_fails(model, [id]):
            work(id)

    stop_at = time.monotonic() + SECONDS_A_SWEEP
    for _ in catch_up.with_rests(map(attempt, ids)):
        if time.monotonic() > stop_at:
            return


@contextmanager
def put_off_if_it_fails(model: type[User | Match], ids: list[UUID]) -> Iterator[None]:
    try:
        yield
    except database.OUTAGES:
        raise
    except Exception:
        logger.exception("Retention failed on %s %s, which is put off.", model.__name__, ids[0])
        model.objects.filter(id__in=ids).update(retry_at=timezone.now() + PUT_OFF)
