"""A vacation stops a player's clocks in every match that allows it, in one transaction."""

from datetime import datetime
from uuid import UUID

from django.utils import timezone

from accounts.models import User
from games.models import Match, Vacation
from games.selectors import players
from games.selectors.loading import load_roster
from games.services import journal, notices
from games.services.courtesies import follow_clocks
from games.services.journal import Kind
from games.services.locking import locked_player
from webapi.problems import Invalid


def begin(*, user_id: UUID, until: datetime) -> User:
    """Go on vacation, or move the end of the present one."""
    with locked_player(user_id) as (user, matches):
        now = timezone.now()
        if until <= now:
            raise Invalid.field("until", "min_value", "Expected a time in the future.")
        _end_charge(user, now)
        latest = now + players.vacation_left(viewer=user, now=now)
        if until > latest:
            message = f"Your allowance lasts until {latest:%Y-%m-%dT%H:%M:%SZ}."
            raise Invalid.field("until", "max_value", message)
        Vacation.objects.create(user=user, start=now, end=until)
        _set(user, until, matches, now)
        notices.withdraw_vacation_ended(user)
        return user


def come_back(*, user_id: UUID) -> None:
    with locked_player(user_id) as (user, matches):
        if user.vacation_until:
            now = timezone.now()
            _end_charge(user, now)
            _set(user, None, matches, now)


def end_if_over(user_id: UUID) -> None:
    with locked_player(user_id) as (user, matches):
        now = timezone.now()
        if user.vacation_until and user.vacation_until <= now:
            _set(user, None, matches, now)
            notices.vacation_ended(user, now=now)


def _end_charge(user: User, now: datetime) -> None:
    user.vacations.filter(end__gt=now).update(end=now)


def _set(user: User, until: datetime | None, matches: list[Match], now: datetime) -> None:
    user.vacation_until = until
    user.save(update_fields=["vacation_until"])
    for match in matches:
        load_roster(match)
        if match.allows_vacation and (seat := match.seat_of(user)):
            was_running = bool(seat.deadline)
            follow_clocks(match, now=now)
            if was_running != bool(seat.deadline):
                kind = Kind.VACATION_BEGAN if was_running else Kind.VACATION_ENDED
                journal.note(match, kind, now=now, seat=seat)
