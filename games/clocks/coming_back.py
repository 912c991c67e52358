"""Time to come back, for the players who may not know that a pause has ended."""

from datetime import timedelta

from accounts.preferences.choices import Preferences
from games.matches import seat_clock
from games.matches.change import LockedMatch
from games.models import Seat

SHORTEST = timedelta(hours=1)
A_NIGHT = timedelta(hours=12)
LONGEST = timedelta(days=1)


def allow_time(locked: LockedMatch, *, agreed_for: timedelta | None) -> None:
    """Leave time to come back to all but whoever resumed. Call it before the clocks restart.

    `agreed_for` is how long the pause lasted, if the players chose it. They could do that again
    and again, so all such pauses in one turn add no more than one of them could.
    """
    away = A_NIGHT if agreed_for is None else min(agreed_for, A_NIGHT)
    usual = min(max(locked.match.turn_time / 2, away, SHORTEST), LONGEST)
    for seat in locked.match.playing_people:
        if seat is locked.present:
            seat.back_by = None
            continue
        fair = _past_the_night(locked, seat, usual)
        # For their next question too, or the opponent could resume, move, and win on a short clock.
        seat.back_by = locked.now + fair
        if seat.time_left is not None:
            given = timedelta() if agreed_for is None else seat.given_to_return or timedelta()
            more = max(fair - max(seat.time_left, given), timedelta())
            seat.time_left += more
            seat.back_by = min(seat.back_by, locked.now + seat.time_left)
            if agreed_for is not None:
                seat.given_to_return = given + more


def _past_the_night(locked: LockedMatch, seat: Seat, length: timedelta) -> timedelta:
    """Lengthen a time that would end while the player is asleep, and has heard of nothing."""
    if not seat_clock.ignores_quiet_hours(locked.match, seat):
        return length  # Its clock sees to that as it starts.
    preferences, end = Preferences.without_channels(seat.user), locked.now + length
    return preferences.after_quiet(end, grace=seat_clock.GRACE_AFTER_QUIET) - locked.now
