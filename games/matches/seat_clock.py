"""A waited-on seat's clock. It runs towards `deadline`, or is stopped with `time_left`.

Both include the seat's reserve, which is always the last of its time. So whatever is added to a
clock comes before the reserve, once what has drained is charged.
"""

import math
from datetime import datetime, timedelta

from accounts.preferences.choices import LONGEST_QUIET, Preferences
from games.matches.change import LockedMatch
from games.models import Match, Move, Seat

QUIET_HOURS_APPLY_FROM_SECONDS = 12 * 60 * 60
GRACE_AFTER_QUIET = timedelta(hours=1)
LARGEST_LOAN = LONGEST_QUIET + GRACE_AFTER_QUIET
GUARDIANS_TOLD_AT = 90
"""When guardians are told, as a percentage of the turn, whatever the child has chosen."""

_NONE = timedelta()


def should_run(match: Match, seat: Seat) -> bool:
    waited_on = seat.since is not None and match.status == Match.Status.ACTIVE
    return waited_on and match.vacation_of(seat) is None


def is_wrong(match: Match, seat: Seat) -> bool:
    return (seat.deadline is not None) != should_run(match, seat)


def ignores_quiet_hours(match: Match, seat: Seat) -> bool:
    """Say whether a turn and the seat's reserve are too short to be kept out of the night."""
    whole = match.turn_seconds + match.bank_seconds - seat.bank_spent
    return whole < QUIET_HOURS_APPLY_FROM_SECONDS


def bank_at(match: Match, seat: Seat, moment: datetime) -> timedelta:
    """Return what is left of the seat's reserve at a moment."""
    drained = moment - seat.bank_from if seat.bank_from else _NONE
    return max(_bank(match, seat) - max(drained, _NONE), _NONE)


def reset(locked: LockedMatch, seat: Seat) -> None:
    """Give a seat a whole turn's time for a new question, or clear its clock if it has none."""
    match = locked.match
    least = _least_time(locked, seat) if seat.since is not None or seat.back_by else _NONE
    if seat.bank_from:
        _charge(match, seat, locked.now)
    seat.deadline = seat.remind_at = seat.counted_from = seat.bank_from = seat.time_left = None
    seat.stopped_deadline = seat.lent_for_quiet_hours = seat.given_to_return = None
    seat.reminded = 0
    if seat.since is not None:
        seat.time_left = timedelta(
            seconds=match.turn_seconds + match.bank_seconds - seat.bank_spent
        )
        if least > seat.time_left:
            if seat.back_by == locked.now + least:
                seat.given_to_return = least - seat.time_left
            seat.time_left = least
        stop_or_start(locked, seat)


def stop_or_start(locked: LockedMatch, seat: Seat) -> None:
    """Stop or restart the clock to suit the match and the player, keeping the time left."""
    if seat.deadline and not should_run(locked.match, seat):
        _stop(locked, seat, left=max(seat.deadline - locked.now, _NONE))
    elif seat.time_left is not None and should_run(locked.match, seat):
        _start(locked, seat, left=seat.time_left)


def extend(locked: LockedMatch, seat: Seat, by: timedelta, *, as_of: datetime) -> None:
    """Add to the turn's time. The reserve keeps what it held at `as_of`."""
    if seat.deadline:
        _charge(locked.match, seat, as_of)
        preferences = Preferences.without_channels(seat.user)
        deadline = _after_quiet(locked.match, seat, preferences, seat.deadline + by)
        _set_deadline(locked, seat, preferences, deadline)
    elif seat.time_left is not None:
        allow_for_quiet_hours(locked, seat)
        seat.time_left += by


def allow_for_quiet_hours(locked: LockedMatch, seat: Seat) -> None:
    """Let a stopped clock restart outside quiet hours, however short the stop was.

    It keeps as much of its loan as it needs to reach the deadline that it had.
    """
    if seat.time_left is not None and seat.stopped_deadline:
        kept = max(seat.stopped_deadline - locked.now - seat.time_left, _NONE)
        seat.time_left, seat.stopped_deadline = seat.time_left + kept, None
        seat.lent_for_quiet_hours = (seat.lent_for_quiet_hours or _NONE) + kept


def take_reminder(locked: LockedMatch, seat: Seat) -> tuple[bool, bool]:
    """Say whether a reminder is due: to the player, and to their guardians.

    It stands for all that are, so a delay brings only one.
    """
    preferences = Preferences.without_channels(seat.user)
    reminders = _reminders(locked.match, seat, preferences)
    unsent = {point: at for point, at in reminders.items() if point > seat.reminded}
    passed = [point for point, at in unsent.items() if at <= locked.now]
    seat.reminded = max(passed, default=seat.reminded)
    seat.remind_at = min((at for at in unsent.values() if at > locked.now), default=None)
    is_late = seat.user.is_child and max(passed, default=0) >= GUARDIANS_TOLD_AT
    return any(point in preferences.reminders for point in passed), is_late


def _bank(match: Match, seat: Seat) -> timedelta:
    return timedelta(seconds=match.bank_seconds - seat.bank_spent)


def _charge(match: Match, seat: Seat, moment: datetime) -> None:
    """Take from the reserve the whole seconds that have drained. The caller moves `bank_from`."""
    seat.bank_spent = match.bank_seconds - math.ceil(bank_at(match, seat, moment).total_seconds())


def _least_time(locked: LockedMatch, seat: Seat) -> timedelta:
    """Return the time that a new question must leave: only a seat's own move takes any away."""
    has_answered = False
    for move in locked.unsaved.moves:
        if move.seat == seat.number:
            has_answered = True
            if move.by == Move.By.PLAYER:
                seat.back_by = None
    least = seat.back_by - locked.now if seat.back_by else _NONE
    if not has_answered:
        if shown := seat.deadline or seat.stopped_deadline:
            least = max(least, shown - locked.now)
        if seat.time_left:
            least = max(least, seat.time_left)
    return least


def _start(locked: LockedMatch, seat: Seat, *, left: timedelta) -> None:
    """Start the clock. Quiet hours only lend time to a restart, so stopping gains nothing.

    A restart is never due before the deadline that it had.
    """
    preferences, plain = Preferences.without_channels(seat.user), locked.now + left
    deadline = _after_quiet(locked.match, seat, preferences, plain)
    earlier, seat.stopped_deadline = seat.stopped_deadline, None
    if earlier and plain < min(deadline, earlier + GRACE_AFTER_QUIET):
        # Or a moment's vacation, with quiet hours to suit, would buy a night.
        deadline = min(plain, locked.now + _never_taken(locked.match, seat))
    if earlier:
        deadline = max(deadline, earlier)  # The quiet hours that it was lent for may be gone.
    if seat.lent_for_quiet_hours is None:
        seat.lent_for_quiet_hours = _NONE
    elif (loan := seat.lent_for_quiet_hours + (deadline - plain)) <= LARGEST_LOAN:
        seat.lent_for_quiet_hours = max(loan, _NONE)
    else:
        deadline = max(plain, earlier or plain)
    seat.time_left, seat.counted_from = None, locked.now
    _set_deadline(locked, seat, preferences, deadline)


def _stop(locked: LockedMatch, seat: Seat, *, left: timedelta) -> None:
    """Stop the clock and take the loan back, unless that leaves too little time to move in."""
    _charge(locked.match, seat, locked.now)
    loan = seat.lent_for_quiet_hours or _NONE
    seat.time_left = max(left - loan, min(left, _never_taken(locked.match, seat)))
    seat.lent_for_quiet_hours = loan - (left - seat.time_left)
    seat.stopped_deadline = seat.deadline
    seat.deadline = seat.remind_at = seat.counted_from = seat.bank_from = None


def _never_taken(match: Match, seat: Seat) -> timedelta:
    """Return the time that a stop leaves, whatever was lent: enough to move, and the reserve."""
    return max(GRACE_AFTER_QUIET, _bank(match, seat))


def _after_quiet(
    match: Match, seat: Seat, preferences: Preferences, deadline: datetime
) -> datetime:
    if ignores_quiet_hours(match, seat):
        return deadline
    return preferences.after_quiet(deadline, grace=GRACE_AFTER_QUIET)


def _set_deadline(
    locked: LockedMatch, seat: Seat, preferences: Preferences, deadline: datetime
) -> None:
    """Set the deadline and its reminders. If all are already past, send one halfway to it."""
    seat.deadline, match, now = deadline, locked.match, locked.now
    has_bank = seat.bank_spent < match.bank_seconds
    seat.bank_from = deadline - _bank(match, seat) if has_bank else None
    reminders = _reminders(match, seat, preferences)
    seat.reminded = max((point for point, at in reminders.items() if at <= now), default=0)
    seat.remind_at = min((at for at in reminders.values() if at > now), default=None)
    if reminders and not seat.remind_at:
        seat.reminded, seat.remind_at = seat.reminded - 1, now + (deadline - now) / 2


def _reminders(match: Match, seat: Seat, preferences: Preferences) -> dict[int, datetime]:
    """Return each reminder's time, by percentage of the turn, counted back from the deadline."""
    if seat.deadline is None or seat.user.is_bot:
        return {}
    points = [*preferences.reminders, *([GUARDIANS_TOLD_AT] if seat.user.is_child else [])]
    # With a short turn and a long reserve, a share of the turn would be no warning.
    length = max(match.turn_time, _bank(match, seat)) if seat.bank_from else match.turn_time
    return {point: seat.deadline - length * (100 - point) / 100 for point in points}
