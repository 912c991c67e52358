"""Deadlines and reminders. They are columns, so a sweep can run twice, late or in parallel."""

import logging
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games.engine.messages import Action
from games.engine.server_actions import Abort, Forfeit, Timeout
from games.models import Heartbeat, Match, Move, Seat
from games.selectors.loading import NoSuchMatch, load_roster
from games.services import notices, play
from games.services.locking import lock

logger = logging.getLogger(__name__)

SWEEP_SIZE = 5000
BATCH_SIZE = 100
FIRST_PUT_OFF = timedelta(seconds=30)
LONGEST_PUT_OFF = timedelta(hours=1)


def sweep(dispatch: Callable[[list[UUID]], object]) -> None:
    """Hand the matches with something due to `dispatch` in batches, longest overdue first."""
    now = timezone.now()
    Heartbeat.objects.update_or_create(id=1, defaults={"at": now})
    due = list(dict.fromkeys([*_due("deadline", now), *_due("remind_at", now)]))
    for start in range(0, len(due), BATCH_SIZE):
        dispatch(due[start : start + BATCH_SIZE])


def attend(match_ids: Sequence[UUID]) -> None:
    """Do what is due in each match. One that fails is put off, and holds up no other."""
    for match_id in match_ids:
        try:
            _attend(match_id)
        except Exception:
            logger.exception("The clock failed on match %s, which is put off.", match_id)
            _put_off(match_id)


def _due(column: str, now: datetime) -> list[UUID]:
    seats = Seat.objects.filter(**{f"{column}__lte": now}).exclude(match__put_off_until__gt=now)
    return list(seats.order_by(column).values_list("match_id", flat=True)[:SWEEP_SIZE])


@transaction.atomic
def _attend(match_id: UUID) -> None:
    try:
        match = lock(match_id, wait=False)
    except NoSuchMatch:
        return  # A move or another worker holds it. The next sweep looks again.
    load_roster(match)
    now = timezone.now()
    for seat in match.roster:
        if seat.deadline and seat.deadline <= now:
            play.record(match, seat=seat, action=_penalty(match, seat), by=Move.By.CLOCK, now=now)
        elif seat.remind_at and seat.remind_at <= now:
            seat.remind_at = None
            seat.save(update_fields=["remind_at"])
            notices.remind(match, [seat], now=now)


def _penalty(match: Match, seat: Seat) -> Action:
    if not match.forfeits_on_timeout(seat):
        return Timeout()
    others = [s for s in match.roster if s is not seat and s.status == Seat.Status.PLAYING]
    nobody_is_playing = len(others) == 1 and others[0].timeouts > 0
    return Abort() if nobody_is_playing else Forfeit()


@transaction.atomic
def _put_off(match_id: UUID) -> None:
    match = lock(match_id)
    delay = min(FIRST_PUT_OFF * 2 ** min(match.clock_failures, 10), LONGEST_PUT_OFF)
    match.clock_failures += 1
    match.put_off_until = timezone.now() + delay
    match.save(update_fields=["clock_failures", "put_off_until"])
