"""The lobbies that a viewer could join."""

from datetime import timedelta
from itertools import islice
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from msgspec import Struct

import store
from accounts.contacts import rule
from accounts.models import Device, User
from games import models
from games.matches.loading import USER_ID, ByIds, count_of
from games.matches.reading import schemas
from games.models import Match, Seat
from games.models.matches import PUBLIC_LOBBY
from webapi.routing.schemas import Time

SEEN_WITHIN = timedelta(days=3)


class Invitation(Struct):
    match: schemas.MatchSummary
    sender: schemas.Player
    created_at: Time


def public_lobbies() -> QuerySet[Match]:
    """Find the open public matches, except rematches, which are for the same people."""
    return Match.objects.filter(PUBLIC_LOBBY, rematch_of=None)


def absent(places: QuerySet[Any], *, viewer_id: Any, since: Any) -> QuerySet[Any]:
    """Find the seats or invitations of other people who are not around.

    They are away, signed out, not seen after `since`, or not seen after they last timed out.
    """
    in_use = Device.objects.filter(
        user=OuterRef("user"), last_seen_at__gte=since, missed_turn=False
    )
    people = places.filter(user__is_bot=False).exclude(user=viewer_id)
    return people.filter(Q(user__vacation_until__isnull=False) | ~Exists(in_use))


_SEATS = Seat.objects.filter(match=OuterRef("id"))
_INVITATIONS = models.Invitation.objects.filter(match=OuterRef("id"))
_HELD = _INVITATIONS.filter(models.Invitation.PENDING)
_SINCE = store.Parameter("since", Device, "last_seen_at")
_OPEN_TO = ByIds(
    Match.objects.only("created_at", "host").filter(
        Q(seat_count__gt=count_of(_SEATS) + count_of(_HELD))
        | Exists(_SEATS.filter(user=USER_ID))
        | Exists(_HELD.filter(user=USER_ID)),
        ~Exists(_INVITATIONS.filter(user=USER_ID, status=models.Invitation.Status.REMOVED)),
        ~Exists(absent(_SEATS, viewer_id=USER_ID, since=_SINCE)),
        ~Exists(absent(_HELD, viewer_id=USER_ID, since=_SINCE)),
    )
)
"""The lobbies with a seat for the viewer, their own too, and with nobody who is absent."""


def first_open_to(lobbies: QuerySet[Match], *, viewer: User, count: int) -> list[Match]:
    """Return the first of these ordered lobbies that the viewer could join.

    It looks among a few, and then among more. Given them all, PostgreSQL checks every one.
    """
    if kept_from := rule.kept_from(viewer):
        for places in (_SEATS, _HELD):
            lobbies = lobbies.filter(~Exists(places.filter(user__in=kept_from)))
    window, since = 2 * count, timezone.now() - SEEN_WITHIN
    while True:
        # Lobbies come and go meanwhile, so each look starts from the first.
        ids = list(lobbies.values_list("id", flat=True)[:window])
        found = list(islice(_OPEN_TO(ids, user_id=viewer.id, since=since), count))
        if len(found) == count or len(ids) < window:
            return found
        window *= 8


def show_invitations(
    invitations: list[models.Invitation], lobbies: list[schemas.MatchSummary], *, viewer: User
) -> list[Invitation]:
    """Show the invitations whose lobby is among these, and is still open."""
    by_id = {lobby.id: lobby for lobby in lobbies}
    return [
        Invitation(
            lobby,
            schemas.Player.of(each.sender, viewer=viewer) if each.sender else lobby.host,
            each.created_at,
        )
        for each in invitations
        if (lobby := by_id.get(each.match_id)) and lobby.status == Match.Status.OPEN
    ]
