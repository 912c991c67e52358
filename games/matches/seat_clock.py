"""A waited-on seat's clock. It runs towards `deadline`, or is stopped with `time_left`."""

from datetime import datetime, timedelta

from accounts.preferences.choices import LONGEST_QUIET, Preferences
from games.matches.change import LockedMatch
from games.models import Match, Seat

QUIET_HOURS_APPLY_FROM = timedelta(hours=12)
GRACE_AFTER_QUIET = timedelta(hours=1)
LARGEST_LOAN = LONGEST_QUIET + GRACE_AFTER_QUIET
GUARDIANS_TOLD_AT = 90
"""When guardians are told, as a percentage of the turn, whatever the child has chosen."""


def should_run(match: Match, seat: Seat) -> bool:
    waited_on = seat.since is not None and match.status == Match.Status.ACTIVE
    return waited_on and match.vacation_of(seat) is None


def is_wrong(match: Match, seat: Seat) -> bool:
    return (seat.deadline is not None) != should_run(match, seat)


def reset(locked: LockedMatch, seat: Seat) -> None:
    """Give a seat a whole turn's time for a new question, or clear its clock if it has none."""
    seat.deadline = seat.remind_at = seat.counted_from = None
    seat.stopped_deadline = seat.lent_for_quiet_hours = None
    seat.time_left = None if seat.since is None else locked.match.turn_time
    seat.reminded = 0
    stop_or_start(locked, seat)


def stop_or_start(locked: LockedMatch, seat: Seat) -> None:
    """Stop or restart the clock to suit the match and the player, keeping the time left."""
    if seat.deadline and not should_run(locked.match, seat):
        _stop(seat, left=max(seat.deadline - locked.now, timedelta()))
    elif seat.time_left is not None and should_run(locked.match, seat):
        _start(locked, seat, left=seat.time_left)


def extend(locked: LockedMatch, seat: Seat, by: timedelta) -> None:
    if seat.deadline:
        preferences = Preferences.of(seat.user)
        deadline = _after_quiet(locked.match, preferences, seat.deadline + by)
        _set_deadline(locked, seat, preferences, deadline)
    elif seat.time_left is not None:
        seat.time_left += by
        seat.stopped_deadline = None  # A gift always allows for quiet hours.


def take_reminder(locked: LockedMatch, seat: Seat) -> tuple[bool, bool]:
    """Say whether a reminder is due: to the player, and to their guardians.

    It stands for all that are, so a delay brings only one.
    """
    preferences = Preferences.of(seat.user)
    reminders = _reminders(locked.match, seat, preferences)
    unsent = {point: at for point, at in reminders.items() if point > seat.reminded}
    passed = [point for point, at in unsent.items() if at <= locked.now]
    seat.reminded = max(passed, default=seat.reminded)
    seat.remind_at = min((at for at in unsent.values() if at > locked.now), default=None)
    is_late = seat.user.is_child and max(passed, default=0) >= GUARDIANS_TOLD_AT
    return any(point in preferences.reminders for point in passed), is_late


def _start(locked: LockedMatch, seat: Seat, *, left: timedelta) -> None:
    """Start the clock. Quiet hours only lend time to a restart, so stopping gains nothing."""
    preferences, plain = Preferences.of(seat.user), locked.now + left
    deadline = _after_quiet(locked.match, preferences, plain)
    earlier, seat.stopped_deadline = seat.stopped_deadline, None
    if earlier and plain < min(deadline, earlier + GRACE_AFTER_QUIET):
        # Or a moment's vacation, with quiet hours to suit, would buy a night.
        deadline = max(earlier, min(plain, locked.now + GRACE_AFTER_QUIET))
    if seat.lent_for_quiet_hours is None:
        seat.lent_for_quiet_hours = timedelta()
    elif (loan := seat.lent_for_quiet_hours + (deadline - plain)) <= LARGEST_LOAN:
        seat.lent_for_quiet_hours = max(loan, timedelta())
    else:
        deadline = plain
    seat.time_left, seat.counted_from = None, locked.now
    _set_deadline(locked, seat, preferences, deadline)


def _stop(seat: Seat, *, left: timedelta) -> None:
    """Stop the clock and take the loan back, unless that leaves too little time to move in."""
    loan = seat.lent_for_quiet_hours or timedelta()
    seat.time_left = max(left - loan, min(left, GRACE_AFTER_QUIET))
    seat.lent_for_quiet_hours = loan - (left - seat.time_left)
    seat.stopped_deadline = seat.deadline
    seat.deadline = seat.remind_at = seat.counted_from = None


def _after_quiet(match: Match, preferences: Preferences, deadline: datetime) -> datetime:
    if match.turn_time < QUIET_HOURS_APPLY_FROM:
        return deadline
    return preferences.after_quiet(deadline, grace=GRACE_AFTER_QUIET)


def _set_deadline(
    locked: LockedMatch, seat: Seat, preferences: Preferences, deadline: datetime
) -> None:
    """Set the deadline and its reminders. If all are already past, send one halfway to it."""
    seat.deadline, now = deadline, locked.now
    reminders = _reminders(locked.match, seat, preferences)
    seat.reminded = max((point for point, at in reminders.items() if at <= now), default=0)
    seat.remind_at = min((at for at in reminders.values() if at > now), default=None)
    if reminders and not seat.remind_at:
        seat.reminded, seat.remind_at = seat.reminded - 1, now + (deadline - now) / 2


def _reminders(match: Match, seat: Seat, preferences: Preferences) -> dict[int, datetime]:
    """Return each reminder's time, by percentage of the turn, counted back from the deadline."""
    if seat.deadline is None or seat.user.is_bot:
        return {}
    points = [*preferences.reminders, *([GUARDIANS_TOLD_AT] if seat.user.is_child else [])]
    return {point: seat.deadline - match.turn_time * (100 - point) / 100 for point in points}
