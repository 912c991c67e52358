"""Loads matches with their seats, in a fixed number of statements."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import cycle
from operator import attrgetter
from typing import Any
from uuid import UUID

import msgspec
from django.db.models import F, FilteredRelation, Func, Model, Q, QuerySet, Subquery
from django.utils.translation import gettext as _

import store
from accounts.contacts import refusals
from accounts.models import User
from accounts.models.users import NAME_COLUMNS
from games.engine.contract import Game, Orders
from games.matches import onlookers
from games.models import DefaultOrders, Invitation, Match, Seat
from games.models.seats import people_by_match
from webapi.problems import Forbidden, NotFound

MATCH_ID = store.Parameter("match_id", Match)
USER_ID = store.Parameter("user_id", User)
LIVE_SEAT = Q(status=Seat.Status.PLAYING, rank=None, match__ended_at=None)

_PLAYER = (*NAME_COLUMNS, "is_active", "preferences", "seen_language", "vacation_until")


def all_but(model: type[Model], wanted: Collection[str], *, via: str = "") -> list[str]:
    """Name the other fields, for `defer`: `only` does not go with a `FilteredRelation`."""
    return [via + each.name for each in model._meta.fields if each.name not in ("id", *wanted)]


SEATS = store.Select(
    Seat.objects.filter(match=MATCH_ID)
    .select_related("user")
    .defer(*all_but(User, _PLAYER, via="user__"))
)


class NoSuchMatch(NotFound):
    def __init__(self) -> None:
        super().__init__(_("There is no such match, or it is private and you are not in it."))


class Rosters:
    """Loads as `with_rosters` does, compiled once, from a queryset with `store.Parameter`s."""

    def __init__(self, matches: QuerySet[Match], *, defer: Collection[str] = ()) -> None:
        """Compile the statement. In `defer`, the seats are `joined` and the invitations `held`."""
        self.rows = store.Select(_joined(matches).defer(*defer))

    def __call__(self, **values: object) -> list[Match]:
        return gathered(self.rows(**values))


def _joined(matches: QuerySet[Match]) -> QuerySet[Match]:
    """Join in seats and invitations, so that no move lands between reading a match and them."""
    pending = Q(invitations__status=Invitation.Status.PENDING)
    rows: Any = matches.annotate(
        joined=FilteredRelation("seats"), held=FilteredRelation("invitations", condition=pending)
    )
    joined: QuerySet[Match] = rows.select_related("joined__user", "held__user")
    for users in ("joined__user__", "held__user__"):
        joined = joined.defer(*all_but(User, _PLAYER, via=users))
    return joined


class ByIds:
    """Reads the rows of a queryset for some ids, in their order, with statements compiled once.

    A compiled statement takes a fixed number of ids, so there is one for each of a few sizes.
    """

    SIZES = (10, 25, 50, 100)

    def __init__(self, matches: QuerySet[Match]) -> None:
        self._ids: list[Any] = [store.Parameter(f"id{n}", Match) for n in range(max(self.SIZES))]
        self._selects = {n: store.Select(matches.filter(id__in=self._ids[:n])) for n in self.SIZES}

    def __call__(self, ids: Sequence[UUID], **values: object) -> Iterator[Match]:
        """Yield the rows. A long list is read in parts, each when the caller gets to it."""
        most = max(self.SIZES)
        for start in range(0, len(ids), most):
            places = {id: at for at, id in enumerate(ids[start : start + most])}
            select = next(each for size, each in self._selects.items() if size >= len(places))
            rows = select(**filled(self._ids, places), **values)
            yield from sorted(rows, key=lambda row: places[row.id])


def filled(parameters: Iterable[store.Parameter], values: Iterable[object]) -> dict[str, object]:
    """Give the parameters of an `in` lookup these values, repeated to fill them all."""
    # Filled with nulls, each call would look cheaper than the kept plan, and be planned afresh.
    return {each.name: value for each, value in zip(parameters, cycle(values))}


_MATCH = Rosters(Match.objects.filter(id=MATCH_ID))
_LISTED = ByIds(_joined(Match.objects.defer("snapshot")))


def listed(ids: Sequence[UUID]) -> list[Match]:
    """Load these matches in this order, with their rosters but no snapshots."""
    return gathered(_LISTED(ids))


def visible_match(match_id: UUID, *, viewer: User) -> Match:
    for match in _MATCH(match_id=match_id):
        require_visible(match, viewer=viewer)
        return match
    raise NoSuchMatch


def require_visible(match: Match, *, viewer: User) -> None:
    onlookers.note(match, viewer=viewer)
    if not match.is_visible_to(viewer):
        raise NoSuchMatch
    if match.is_public and not match.is_for(viewer):
        refusals.require_public_play(viewer)


def own_seat(match: Match, *, viewer: User) -> Seat:
    if seat := match.seat_of(viewer):
        return seat
    require_visible(match, viewer=viewer)
    if viewer in match.invited:
        raise Forbidden(_("You are invited to this match. Join it to take your seat."))
    raise Forbidden(_("You are watching this match, and have no seat in it."))


def with_rosters(matches: QuerySet[Match]) -> list[Match]:
    return gathered(_joined(matches))


def gathered(rows: Iterable[Match]) -> list[Match]:
    """Return each match once, with its roster, from a row for each seat and invitation."""
    found: dict[UUID, tuple[Match, dict[int, Seat], dict[int, User]]] = {}
    for row in rows:
        _, seats, invited = found.setdefault(row.id, (row, {}, {}))
        if seat := getattr(row, "joined", None):
            seats[seat.id] = seat
        if invitation := getattr(row, "held", None):
            invited[invitation.id] = invitation.user
    for match, seats, invited in found.values():
        set_roster(match, seats.values())
        match.invited = [invited[id] for id in sorted(invited)]
    matches = [match for match, _, _ in found.values()]
    if by_rematch := {match.rematch_id: match for match in matches if match.rematch_id}:
        for rematch_id, people in people_by_match(by_rematch).items():
            by_rematch[rematch_id].rematch_people = people
    return matches


def count_of(rows: QuerySet[Any]) -> Subquery:
    return Subquery(rows.values(count=Func(F("id"), function="COUNT")))


def set_roster(match: Match, seats: Iterable[Seat]) -> None:
    match.roster = sorted(seats, key=attrgetter("number"))
    for seat in match.roster:
        if seat.user_id == match.host_id:
            match.host = seat.user
            break


def default_orders(game: Game[Any, Any], *, viewer: User) -> Orders:
    kept = DefaultOrders.objects.filter(user=viewer, game=game.slug).first()
    return msgspec.convert(kept.orders if kept else {}, game.orders_type)


def live_seats(*, viewer: User) -> QuerySet[Seat]:
    return viewer.seats.filter(LIVE_SEAT)
