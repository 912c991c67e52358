"""Whom a match or an account concerns, for `accounts.staff.own_cause` to judge."""

from collections.abc import Collection
from dataclasses import replace
from uuid import UUID

from django.db.models import QuerySet

from accounts.models import User
from accounts.staff.own_cause import Cause
from games.matches.loading import LIVE_SEAT
from games.models import Seat
from games.models.seats import people_by_match


def of_table(people: Collection[UUID]) -> Cause:
    """Say whom a match concerns that these people sit in, or are to."""
    return Cause(
        people=people,
        if_own="You sit in this match, or somebody in your family does.",
        have_met=User.objects.filter(seats__in=_seats_around(people)),
    )


def of_account(user: User) -> Cause:
    """Say whom an account concerns: its whole family, which a guardian's credentials reach."""
    seats = _seats_around([user.id])
    return Cause(
        people=[user.id],
        if_own="This is your own account, or your family's.",
        opponents=User.objects.filter(seats__in=seats.filter(LIVE_SEAT, match__version__gt=0)),
        have_met=User.objects.filter(seats__in=seats),
        is_about_staff=user.is_staff or user.is_superuser,
    )


def of_message(*, about: Collection[UUID], match: UUID | None, is_waiting: bool) -> Cause:
    """Say whom a message concerns. To stop one that waits could cost a player their turn."""
    seated = people_by_match([match])[match] if match else set()
    people = User.objects.filter(id__in={*about, *seated}, is_bot=False)
    return replace(
        of_table(list(people.values_list("id", flat=True))),
        if_own="It is about you or your family, or a match that one of you sits in.",
        is_housekeeping=not (match and is_waiting),
    )


def _seats_around(people: Collection[UUID]) -> QuerySet[Seat]:
    """Find every seat of the matches that these people's families sit in."""
    theirs = Seat.objects.filter(user__in=User.objects.with_families(people))
    return Seat.objects.filter(match__in=theirs.values("match"))
