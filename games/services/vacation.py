"""A vacation stops a player's clocks in every match that allows it, in one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.models import Match, Seat, Vacation
from games.selectors import players
from games.selectors.loading import load_roster
from games.services import notices
from games.services.courtesies import follow_clocks
from webapi.problems import Invalid


def begin(*, user_id: UUID, until: datetime) -> User:
    """Go on vacation, or move the end of the present one."""
    with _locked(user_id) as (user, matches):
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
    with _locked(user_id) as (user, matches):
        if user.vacation_until:
            now = timezone.now()
            _end_charge(user, now)
            _set(user, None, matches, now)


def end_if_over(user_id: UUID) -> None:
    with _locked(user_id) as (user, matches):
        now = timezone.now()
        if user.vacation_until and user.vacation_until <= now:
            _set(user, None, matches, now)
            notices.vacation_ended(user, now=now)


@contextmanager
def _locked(user_id: UUID) -> Iterator[tuple[User, list[Match]]]:
    seats = Seat.objects.filter(user=user_id, status=Seat.Status.PLAYING)
    live = Match.objects.filter(id__in=seats.values("match"), allows_vacation=True, ended_at=None)
    matches = live.select_for_update().defer("snapshot").order_by("id")
    with transaction.atomic():
        # Locks go in one order: matches, then the user. Then any match joined in between.
        list(matches.all())
        user = User.objects.lock(user_id)
        yield user, list(matches.all())


def _end_charge(user: User, now: datetime) -> None:
    user.vacations.filter(end__gt=now).update(end=now)


def _set(user: User, until: datetime | None, matches: list[Match], now: datetime) -> None:
    user.vacation_until = until
    user.save(update_fields=["vacation_until"])
    for match in matches:
        load_roster(match)
        follow_clocks(match, now=now)
