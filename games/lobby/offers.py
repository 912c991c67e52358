"""Decides whether a lobby is on offer to strangers: in the list, by quick match and by its id."""

from datetime import datetime, timedelta
from itertools import islice
from typing import Any
from uuid import UUID

from django.db.models import (
    DurationField,
    Exists,
    ExpressionWrapper,
    F,
    IntegerField,
    OuterRef,
    Q,
    QuerySet,
    Value,
)
from django.db.models.functions import Cast
from django.db.models.lookups import GreaterThanOrEqual, LessThan
from django.utils import timezone

import store
from accounts.contacts import rule
from accounts.models import Device, User
from accounts.models.devices import SEEN_EVERY
from games.lobby import limits
from games.matches.loading import USER_ID, ByIds, count_of
from games.models import Invitation, Match, Seat
from games.models.matches import PUBLIC_LOBBY

SEEN_WITHIN = timedelta(days=3)
_NOBODY = UUID(int=0)


def public_lobbies() -> QuerySet[Match]:
    """Find the open public matches, except rematches, which are for the same people."""
    return Match.objects.filter(PUBLIC_LOBBY, rematch_of=None)


def first_open_to(lobbies: QuerySet[Match], *, viewer: User, count: int) -> list[Match]:
    """Return the first of these ordered lobbies that the viewer could join.

    It looks among a few, and then among more. Given them all, PostgreSQL checks every one.
    """
    if kept_from := rule.kept_from(viewer):
        for places in (_SEATS, _HELD):
            lobbies = lobbies.filter(~Exists(places.filter(user__in=kept_from)))
    window = 2 * count
    while True:
        # Lobbies come and go meanwhile, so each look starts from the first.
        ids = list(lobbies.values_list("id", flat=True)[:window])
        found = list(islice(_ON_OFFER(ids, **_values(viewer)), count))
        if len(found) == count or len(ids) < window:
            return found
        window *= 8


def is_on_offer(match: Match, *, to: User | None = None) -> bool:
    """Say whether a lobby, as it is saved, is offered to this person or to any stranger.

    Whom they may meet is left to the rule of contact, which is asked as they sit down.
    """
    is_public_lobby = public_lobbies().filter(id=match.id).exists()
    return is_public_lobby and any(_ON_OFFER([match.id], **_values(to)))


def count_absent(match: Match, *, viewer: User) -> int:
    """Count the others who are seated or invited, and are not around."""
    places = match.seats.all(), match.invitations.filter(Invitation.PENDING)
    times = _times()
    since, lately = times["since"], Value(times["lately"])
    return sum(_absent(each, viewer.id, since=since, lately=lately).count() for each in places)


def _values(viewer: User | None) -> dict[str, object]:
    user_id = viewer.id if viewer else _NOBODY
    return {"user_id": user_id, "most": limits.PUBLIC_LOBBIES.most, **_times()}


def _times() -> dict[str, datetime]:
    now = timezone.now()
    return {"since": now - SEEN_WITHIN, "lately": now - SEEN_EVERY}  # `last_seen_at` lags so much.


def _absent(places: QuerySet[Any], viewer_id: Any, *, since: Any, lately: Any) -> QuerySet[Any]:
    """Find the seats or invitations of other people who are not around.

    They are on vacation, signed out, or not seen after they last timed out. Or they were not seen
    after `since`, or within one of the lobby's turns before `lately`.
    """
    # SQLite multiplies only a plain integer, and the store tells PostgreSQL no parameter's type.
    seconds = Cast(OuterRef("match__turn_seconds"), IntegerField())
    turn = seconds * Cast(Value(timedelta(seconds=1)), DurationField())
    a_turn_later = F("last_seen_at") + ExpressionWrapper(turn, DurationField())
    in_use = Device.objects.filter(
        GreaterThanOrEqual(a_turn_later, lately),
        user=OuterRef("user"),
        last_seen_at__gte=since,
        missed_turn=False,
    )
    people = places.filter(user__is_bot=False).exclude(user=viewer_id)
    return people.filter(Q(user__vacation_until__isnull=False) | ~Exists(in_use))


_SEATS = Seat.objects.filter(match=OuterRef("id"))
_INVITATIONS = Invitation.objects.filter(match=OuterRef("id"))
_HELD = _INVITATIONS.filter(Invitation.PENDING)
_TIMES = {name: store.Parameter(name, Device, "last_seen_at") for name in ("since", "lately")}
_HOSTS_OLDER = public_lobbies().filter(
    Q(created_at__lt=OuterRef("created_at"))
    | Q(created_at=OuterRef("created_at"), id__lt=OuterRef("id")),
    host=OuterRef("host"),
)
_ON_OFFER = ByIds(
    Match.objects.only("created_at", "host").filter(
        Q(seat_count__gt=count_of(_SEATS) + count_of(_HELD))
        | Exists(_SEATS.filter(user=USER_ID))
        | Exists(_HELD.filter(user=USER_ID)),
        ~Exists(_INVITATIONS.filter(user=USER_ID, status=Invitation.Status.REMOVED)),
        ~Exists(_absent(_SEATS, USER_ID, **_TIMES)),
        ~Exists(_absent(_HELD, USER_ID, **_TIMES)),
        # A host can be over the quota: by taking lobbies over, or from before it was set.
        LessThan(count_of(_HOSTS_OLDER), store.Parameter("most", Match, "version")),
    )
)
"""The lobbies with a seat for the viewer, their own too, and with nobody who is absent."""
