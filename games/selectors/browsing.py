"""The lobbies that a viewer could join."""

from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Block, User
from games.models import Invitation, Match, Seat
from games.models.matches import PUBLIC_LOBBY
from games.selectors import matches, shapes
from games.selectors.loading import count_of
from webapi.paging import Cursor, newest_first


def public_lobbies() -> QuerySet[Match]:
    """A rematch is for the same people, so it is not among them."""
    return Match.objects.filter(PUBLIC_LOBBY, rematch_of=None)


def lobbies_open_to(*, viewer: User) -> QuerySet[Match]:
    """Those with a seat for the viewer, their own included, and nobody whom they are kept from."""
    seats = Seat.objects.filter(match=OuterRef("id"))
    invitations = Invitation.objects.filter(match=OuterRef("id"))
    held = invitations.filter(Invitation.PENDING)
    has_room = Q(seat_count__gt=count_of(seats) + count_of(held))
    lobbies = public_lobbies().filter(
        has_room | Exists(seats.filter(user=viewer)) | Exists(held.filter(user=viewer)),
        ~Exists(invitations.filter(user=viewer, status=Invitation.Status.REMOVED)),
    )
    if kept_from := Block.kept_from(viewer):
        for places in (seats, held):
            lobbies = lobbies.filter(~Exists(places.filter(user__in=kept_from)))
    return lobbies


def page_of_lobbies(
    *, viewer: User, where: dict[str, Any], limit: int, cursor: Cursor | None
) -> tuple[list[shapes.MatchSummary], Cursor | None]:
    lobbies = lobbies_open_to(viewer=viewer).filter(**where).only("created_at")
    page, more = newest_first(lobbies, limit=limit, cursor=cursor)
    return matches.summaries([match.id for match in page], viewer=viewer), more


def page_of_invitations(
    *, viewer: User, limit: int, cursor: Cursor | None = None
) -> tuple[list[shapes.Invitation], Cursor | None]:
    pending = viewer.invitations.filter(Invitation.PENDING).select_related("sender")
    page, more = newest_first(pending, limit=limit, cursor=cursor, tie="match_id")
    lobbies = {m.id: m for m in matches.summaries([i.match_id for i in page], viewer=viewer)}
    return [
        shapes.Invitation(
            lobby, shapes.Player.of(each.sender) if each.sender else lobby.host, each.created_at
        )
        for each in page
        if (lobby := lobbies.get(each.match_id)) and lobby.status == Match.Status.OPEN
    ], more
