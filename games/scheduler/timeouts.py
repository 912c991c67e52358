"""What falls due in a match: a lobby's or pause's end, automatic moves, timeouts and reminders."""

from contextlib import suppress
from datetime import datetime, timedelta
from uuid import UUID

import store
from accounts.models import Device
from games.clocks import call_off, outages, pause, vacation
from games.engine.server_actions import Abort, Forfeit, Timeout
from games.lobby import seating
from games.matches import auto_moves, lost_time, recording, seat_clock
from games.matches.auto_moves import PendingMove
from games.matches.change import LockedMatch
from games.matches.commit import commit
from games.matches.loading import USER_ID, NoSuchMatch
from games.matches.locking import lock
from games.models import JournalEntry, Match, Move, Seat
from games.notices import lobbies, turns
from games.ratings import counting
from games.scheduler import missing_games

FIRST_RETRY = timedelta(seconds=30)
LONGEST_RETRY = timedelta(hours=1)

# One that is locked is in use or on its way out, so is passed over.
_IDLE_DEVICES = store.Select(
    Device.objects.filter(user=USER_ID, missed_turn=False)
    .only("id")
    .select_for_update(no_key=True, skip_locked=True)
)


def apply_due(match_id: UUID) -> None:
    """Apply what is due in a match. It checks under the lock, so may run twice, late or at once."""
    # If a move or another worker holds the match, the next sweep looks again.
    with suppress(NoSuchMatch), lock(match_id, wait=False) as locked:
        match = locked.match
        # First, or an outage could end unseen in between.
        served_until = outages.served_until(locked.now)
        lost_time.give_back(locked)
        missing_games.apply_due(locked)
        counting.apply_due(locked)
        if any(seat.deadline and match.vacation_of(seat) for seat in match.roster):
            vacation.apply_to_clocks(locked)  # It has begun, and had not reached this match yet.
        pause.apply_due(locked)
        if match.call_off_due_at:
            call_off.review(locked)
        if not (match.due_at and match.due_at <= locked.now):
            for seat in match.roster:
                _check_clock(locked, seat, served_until)
        elif match.status == Match.Status.OPEN:
            seating.close(locked)
            lobbies.expired(locked)
        else:
            recording.record_automatic(locked)


def retry_later(match_id: UUID) -> None:
    with lock(match_id) as locked:
        match = locked.match
        delay = min(FIRST_RETRY * 2 ** min(match.clock_failures, 10), LONGEST_RETRY)
        match.clock_failures, match.retry_at = match.clock_failures + 1, locked.now + delay


def _check_clock(locked: LockedMatch, seat: Seat, served_until: datetime) -> None:
    if seat.deadline and seat.deadline <= served_until:
        penalty = _penalty(locked.match, seat, served_until)
        locked.note(JournalEntry.Kind.TIMED_OUT, seat=seat)
        turns.timed_out(locked, seat)
        for device in _IDLE_DEVICES(user_id=seat.user_id):
            store.set_true(Device, ("missed_turn",), id=device.id)
        seat.timeouts += 1
        recording.record(locked, penalty)
        commit(locked)  # A forfeit may complete a pause, which stops the other seats' clocks.
    elif seat.remind_at and seat.remind_at <= locked.now:
        to_player, to_guardians = seat_clock.take_reminder(locked, seat)
        if to_player:
            turns.remind(locked, seat)
        if to_guardians:
            turns.remind_guardians(locked, seat)


def _penalty(match: Match, seat: Seat, served_until: datetime) -> PendingMove:
    if match.forfeits_on_timeout(seat):
        others = [s for s in match.roster if s is not seat and s.status == Seat.Status.PLAYING]
        nobody_is_playing = len(others) == 1 and _is_absent(match, others[0], served_until)
        return PendingMove(seat, Abort() if nobody_is_playing else Forfeit(), Move.By.CLOCK)
    if match.on_timeout == Match.OnTimeout.BOT:
        return auto_moves.by_bot(match, match.state, seat)
    return PendingMove(seat, Timeout(), Move.By.CLOCK)


def _is_absent(match: Match, seat: Seat, served_until: datetime) -> bool:
    if seat.deadline and seat.deadline <= served_until:
        return True  # Both were waited on, and both have run out of time.
    # Orders and plans leave `timeouts` as it is, but they are play.
    own = match.moves.filter(seat=seat.number).exclude(by=Move.By.STAFF).order_by("-number")
    return seat.timeouts > 0 and own.values_list("by", flat=True).first() not in Move.BY_ITS_PLAYER
