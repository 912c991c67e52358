"""What the players of a match can do about its clock: pause, resume, give time and nudge."""

import math
from datetime import datetime, timedelta
from uuid import UUID

from django.utils import timezone

from accounts.models import Block, User
from games.models import Match, Seat
from games.services import journal, notices, outages, play, projection, timers
from games.services.access import not_active, playing_seat
from games.services.journal import Kind
from games.services.locking import locked
from games.services.refusals import NotWaitedOn
from webapi.problems import Forbidden, Invalid, Throttled

NUDGE_EVERY = timedelta(hours=12)
MOST_TIME_LEFT = timedelta(days=60)


def pause(*, match_id: UUID, user: User) -> Match:
    """Agree to a pause, which begins when every person still playing has."""
    with locked(match_id) as match:
        seat, now = playing_seat(match, user), timezone.now()
        if match.status == Match.Status.ACTIVE and not seat.wants_pause:
            seat.wants_pause = True
            projection.save_clocks(match, now=now)
            pause_if_agreed(match, now=now)
        return match


def pause_if_agreed(match: Match, *, now: datetime) -> None:
    people = [s for s in match.roster if s.status == Seat.Status.PLAYING and not s.user.is_bot]
    if match.status == Match.Status.ACTIVE and all(seat.wants_pause for seat in people):
        journal.note(match, Kind.PAUSED, now=now)
        stop_play(match, now=now)


def stop_play(match: Match, *, now: datetime) -> None:
    match.status, match.due_at = Match.Status.PAUSED, None
    follow_clocks(match, "status", "due_at", "paused_by_staff", now=now)


def resume(*, match_id: UUID, user: User) -> Match:
    """End a pause, or turn down one that has only been proposed."""
    with locked(match_id) as match:
        own, now = playing_seat(match, user), timezone.now()
        if match.is_held_by_staff:
            raise Forbidden("Staff paused this match, and only they can resume it.")
        if match.status == Match.Status.PAUSED:
            journal.note(match, Kind.RESUMED, now=now, actor=user)
            restart_play(match, present=own, now=now)
        elif any(seat.wants_pause for seat in match.roster):
            _drop_pause(match, now)
        return match


def restart_play(match: Match, *, present: Seat | None, now: datetime) -> None:
    _drop_pause(match, now)
    running = [seat for seat in _waited_on(match, other_than=present) if seat.deadline]
    notices.your_turn(match, running, now=now)
    play.carry_on(match, now=now, present=present)


def _drop_pause(match: Match, now: datetime) -> None:
    match.status, match.paused_by_staff = Match.Status.ACTIVE, False
    for seat in match.roster:
        seat.wants_pause = False
    follow_clocks(match, "status", "paused_by_staff", now=now)


def follow_clocks(match: Match, *fields: str, now: datetime) -> None:
    """Stop or restart a locked match's clocks after a pause or a vacation, and save `fields`."""
    outages.give_back(match, now)
    notices.withdraw(s for s in match.roster if s.deadline and not timers.should_run(match, s))
    for seat in match.roster:
        timers.follow(match, seat, now)
    projection.save_clocks(match, *fields, now=now)


def give_time(
    *, match_id: UUID, user: User, to: int | None, seconds: int | None, key: str
) -> Match:
    """Add to an opponent's present turn: by default, a whole turn's time for whoever is asked."""
    with locked(match_id) as match:
        own, now = playing_seat(match, user), timezone.now()
        if key and key == own.last_gift_key:
            return match
        if to is not None and (to == own.number or to >= len(match.roster)):
            raise Invalid.field("seat", "invalid", "Expected the seat of an opponent.")
        seats = [s for s in _waited_on(match, other_than=own) if to in (None, s.number)]
        if not seats:
            raise NotWaitedOn("Time can be given only to an opponent who is waited on.")
        own.last_gift_key, length = key, timedelta(seconds=seconds or match.turn_seconds)
        for seat in seats:
            add_time(match, seat, length, now=now)
            journal.note(match, Kind.TIME_GIVEN, now=now, seat=seat, length=length, actor=user)
        return match


def add_time(match: Match, seat: Seat, length: timedelta, *, now: datetime) -> None:
    timers.extend(match, seat, length)
    left = seat.deadline - now if seat.deadline else seat.time_left
    if left and left > MOST_TIME_LEFT:
        message = f"A seat can have at most {MOST_TIME_LEFT.days} days left."
        raise Invalid.field("seconds", "max_value", message)
    notices.withdraw_reminder(seat)
    notices.postpone(match, seat)
    projection.save_clocks(match, now=now)


def nudge(*, match_id: UUID, user: User) -> Match:
    with locked(match_id) as match:
        own, now = playing_seat(match, user), timezone.now()
        if match.status != Match.Status.ACTIVE:
            raise not_active(match)
        seats = [seat for seat in _waited_on(match, other_than=own) if seat.deadline]
        if not seats:
            raise NotWaitedOn("No opponent is waited on with a running clock.")
        kept_from = Block.kept_from(user)
        if not (seats := [seat for seat in seats if seat.user_id not in kept_from]):
            raise Forbidden("You cannot nudge that player.")
        if match.nudged_at and (wait := match.nudged_at + NUDGE_EVERY - now) > timedelta():
            detail = "A match allows one nudge in 12 hours."
            raise Throttled(detail, retry_after=math.ceil(wait.total_seconds()))
        match.nudged_at = now
        projection.save_clocks(match, "nudged_at", now=now)
        notices.nudge(match, seats, by=user, now=now)
        return match


def _waited_on(match: Match, *, other_than: Seat | None) -> list[Seat]:
    return [seat for seat in match.waited_on if seat is not other_than]
