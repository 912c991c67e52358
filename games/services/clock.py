"""What falls due in one match: a lobby's end, automatic moves, timeouts and reminders."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games.engine.server_actions import Abort, Forfeit, Timeout
from games.models import Match, Move, Seat
from games.selectors.loading import NoSuchMatch
from games.services import (
    courtesies,
    journal,
    notices,
    outages,
    play,
    projection,
    seating,
    steps,
    timers,
)
from games.services.locking import lock
from games.services.steps import Step

FIRST_PUT_OFF = timedelta(seconds=30)
LONGEST_PUT_OFF = timedelta(hours=1)


@transaction.atomic
def attend(match_id: UUID) -> None:
    """Checks again under the lock, so it can run twice, late or in parallel."""
    try:
        match = lock(match_id, wait=False)
    except NoSuchMatch:
        return  # A move or another worker holds it. The next sweep looks again.
    now = timezone.now()
    if outages.give_back(match, now):
        projection.save_clocks(match, now=now)

    if match.due_at and match.due_at <= now:
        if match.status == Match.Status.OPEN:
            seating.close(match, now=now)
            notices.lobby_expired(match, now=now)
        else:
            play.carry_on(match, now=now)
        return
    for seat in match.roster:
        if seat.deadline and seat.deadline <= now:
            _time_out(match, seat, now)
        elif seat.remind_at and seat.remind_at <= now:
            if timers.take_reminder(match, seat, now):
                notices.remind(match, seat, now=now)
            seat.save(update_fields=["reminded", "remind_at"])


@transaction.atomic
def put_off(match_id: UUID) -> None:
    match = lock(match_id)
    delay = min(FIRST_PUT_OFF * 2 ** min(match.clock_failures, 10), LONGEST_PUT_OFF)
    match.clock_failures += 1
    match.put_off_until = timezone.now() + delay
    match.save(update_fields=["clock_failures", "put_off_until"])


def _time_out(match: Match, seat: Seat, now: datetime) -> None:
    step = _penalty(match, seat)
    journal.note(match, journal.Kind.TIMED_OUT, now=now, seat=seat)
    notices.timed_out(match, seat, now=now)
    seat.timeouts += 1
    play.record(match, step, now=now)
    courtesies.pause_if_agreed(match, now=now)


def _penalty(match: Match, seat: Seat) -> Step:
    if match.forfeits_on_timeout(seat):
        others = [s for s in match.roster if s is not seat and s.status == Seat.Status.PLAYING]
        nobody_is_playing = len(others) == 1 and others[0].timeouts > 0
        return Step(seat, Abort() if nobody_is_playing else Forfeit(), Move.By.CLOCK)
    if match.on_timeout == Match.OnTimeout.BOT:
        return steps.by_bot(match, match.state, seat)
    return Step(seat, Timeout(), Move.By.CLOCK)
