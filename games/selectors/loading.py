"""Loads matches with their seats, in a fixed number of statements."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any
from uuid import UUID

from django.db.models import F, FilteredRelation, Func, Q, QuerySet, Subquery

from accounts.models import User
from games.models import Invitation, Match, Seat
from webapi import sql
from webapi.problems import Forbidden, NotFound

_PLAYER = ("id", "username", "is_active", "is_bot", "erased_at", "preferences", "vacation_until")
SEATS = sql.Select(Seat, by="match", join="user", only={User: _PLAYER})


class NoSuchMatch(NotFound):
    def __init__(self) -> None:
        super().__init__("There is no such match, or it is private and you are not in it.")


def visible_match(match_id: UUID, *, viewer: User) -> Match:
    for match in with_rosters(Match.objects.filter(id=match_id)):
        require_visible(match, viewer=viewer)
        return match
    raise NoSuchMatch


def require_visible(match: Match, *, viewer: User) -> None:
    if not match.is_visible_to(viewer):
        raise NoSuchMatch


def own_seat(match: Match, *, viewer: User) -> Seat:
    if seat := match.seat_of(viewer):
        return seat
    require_visible(match, viewer=viewer)
    if viewer in match.invited:
        raise Forbidden("You are invited to this match. Join it to take your seat.")
    raise Forbidden("You are watching this match, and have no seat in it.")


def with_rosters(matches: QuerySet[Match]) -> list[Match]:
    """One statement, so that no move can land between reading a match and reading its seats."""
    pending = Q(invitations__status=Invitation.Status.PENDING)
    rows: Any = matches.annotate(
        joined=FilteredRelation("seats"), held=FilteredRelation("invitations", condition=pending)
    )
    found: dict[UUID, tuple[Match, dict[int, Seat], dict[int, User]]] = {}
    for row in rows.select_related("joined__user", "held__user"):
        _, seats, invited = found.setdefault(row.id, (row, {}, {}))
        if seat := getattr(row, "joined", None):
            seats[seat.id] = seat
        if invitation := getattr(row, "held", None):
            invited[invitation.id] = invitation.user
    for match, seats, invited in found.values():
        set_roster(match, seats.values())
        match.invited = [invited[id] for id in sorted(invited)]
    return [match for match, _, _ in found.values()]


def load_roster(match: Match) -> None:
    set_roster(match, SEATS(match.id))


def count_of(rows: QuerySet[Any]) -> Subquery:
    return Subquery(rows.values(count=Func(F("id"), function="COUNT")))


def set_roster(match: Match, seats: Iterable[Seat]) -> None:
    match.roster = sorted(seats, key=attrgetter("number"))
    for seat in match.roster:
        if seat.user_id == match.host_id:
            match.host = seat.user
            break
