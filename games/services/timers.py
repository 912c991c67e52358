"""A waited-on seat's clock. It runs towards `deadline`, or is stopped with `time_left`.

These change a seat in memory. `projection` stores it.
"""

from datetime import datetime, timedelta

from accounts.notifications.preferences import Preferences
from games.models import Match, Seat

QUIET_HOURS_APPLY_FROM = timedelta(hours=12)
GRACE_AFTER_QUIET = timedelta(hours=1)


def should_run(match: Match, seat: Seat) -> bool:
    waited_on = seat.since is not None and match.status == Match.Status.ACTIVE
    return waited_on and match.vacation_of(seat) is None


def is_wrong(match: Match, seat: Seat) -> bool:
    return (seat.deadline is not None) != should_run(match, seat)


def reset(match: Match, seat: Seat, now: datetime) -> None:
    """For a seat whose question is new, or gone."""
    seat.deadline = seat.remind_at = seat.counted_from = None
    seat.time_left = None if seat.since is None else match.turn_time
    seat.reminded = 0
    follow(match, seat, now)


def follow(match: Match, seat: Seat, now: datetime) -> None:
    """Stop or restart the clock to suit the match and the player, keeping the time left."""
    if seat.deadline and not should_run(match, seat):
        seat.time_left = max(seat.deadline - now, timedelta())
        seat.deadline = seat.remind_at = seat.counted_from = None
    elif seat.time_left is not None and should_run(match, seat):
        deadline = now + seat.time_left
        # Only a clock that has not run yet is moved, so stopping and restarting gains nothing.
        if seat.time_left == match.turn_time >= QUIET_HOURS_APPLY_FROM:
            deadline = Preferences.of(seat.user).after_quiet(deadline, grace=GRACE_AFTER_QUIET)
        seat.deadline, seat.time_left, seat.counted_from = deadline, None, now
        _schedule_reminder(match, seat)


def extend(match: Match, seat: Seat, by: timedelta) -> None:
    if seat.deadline:
        seat.deadline += by
        _schedule_reminder(match, seat)
    elif seat.time_left is not None:
        seat.time_left += by


def take_reminder(match: Match, seat: Seat, now: datetime) -> bool:
    """Whether a reminder is due. It stands for all that are, so a delay brings only one."""
    passed = [point for point, at in _reminders(match, seat).items() if at <= now]
    seat.reminded = max(passed, default=seat.reminded)
    _schedule_reminder(match, seat)
    return bool(passed)


def _schedule_reminder(match: Match, seat: Seat) -> None:
    seat.remind_at = min(_reminders(match, seat).values(), default=None)


def _reminders(match: Match, seat: Seat) -> dict[int, datetime]:
    """Those still to come. They are counted back from the deadline, so they move with it."""
    if seat.deadline is None or seat.user.is_bot:
        return {}
    return {
        point: seat.deadline - match.turn_time * (100 - point) / 100
        for point in Preferences.of(seat.user).reminders
        if point > seat.reminded
    }
