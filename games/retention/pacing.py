"""Keeps retention's share of a sweep short, so that the other chores are not kept waiting."""

import logging
import time
from collections.abc import Callable, Iterable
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
        try:
            work(id)
        except database.OUTAGES:
            raise
        except Exception:
            logger.exception("Retention failed on %s %s, which is put off.", model.__name__, id)
            model.objects.filter(id=id).update(retry_at=timezone.now() + PUT_OFF)

    stop_at = time.monotonic() + SECONDS_A_SWEEP
    for _ in catch_up.with_rests(map(attempt, ids)):
        if time.monotonic() > stop_at:
            return
