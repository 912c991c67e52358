"""The home screen: a player's own matches, invitations and counts."""

import math
from datetime import datetime
from functools import cache
from operator import attrgetter
from typing import Annotated, Any
from uuid import UUID

from django.db.models import F, FilteredRelation, OuterRef, Q
from msgspec import Struct

import store
from accounts.models import Device, User
from accounts.notifications import inbox
from games.lobby import browsing
from games.matches.loading import LIVE_SEAT, USER_ID, Rosters, count_of
from games.matches.reading import schemas, showing
from games.matches.reading.schemas import Slug, one_of
from games.models import Invitation, Match, Seat
from webapi.routing import etags
from webapi.routing.paging import MAX_PAGE_SIZE, older_than
from webapi.routing.schemas import Time


class LiveMatch(Struct):
    """`deadline` is your own. `updated_at` also shows changes that are not moves."""

    id: UUID
    game: Slug
    status: Annotated[str, one_of(Match.Status)]
    version: int
    updated_at: Time
    my_turn: bool
    deadline: Time | None


class Summary(Struct):
    """`matches` are the open, active and paused ones that you have not left, newest first.

    `badge` is the number for the app's icon: `my_turn` and `invitations` together.
    """

    my_turn: int
    unread: int
    invitations: int
    matches: list[LiveMatch]
    badge: int


class Overview(Struct):
    """`live` has those that wait on you first, by deadline. `recent` are the last 10 to end."""

    me: schemas.Player
    invitations: list[browsing.Invitation]
    live: list[schemas.MatchSummary]
    recent: list[schemas.MatchSummary]


RECENT_MATCHES = 10

_SEATS = Seat.objects.filter(user=USER_ID)
_LIVE = _SEATS.filter(LIVE_SEAT)
_DONE = _SEATS.filter(~LIVE_SEAT, match__version__gt=0).order_by("-match__updated_at", "match")
_LIVE_MATCHES, _RECENT_MATCHES = (
    Rosters(Match.objects.filter(id__in=ids), defer=["snapshot"])
    for ids in (_LIVE.values("match"), _DONE.values("match")[:RECENT_MATCHES])
)

_PENDING = Invitation.objects.filter(Invitation.PENDING, user=USER_ID)
_NEWEST = older_than(None, _PENDING, tie="match_id")[:MAX_PAGE_SIZE]
_INVITATIONS = store.Select(_NEWEST.select_related("sender"))
_INVITED_TO = Rosters(Match.objects.filter(id__in=_NEWEST.values("match")), defer=["snapshot"])


def etag(device: Device) -> str:
    """Give the ETag of the summary and the overview. Whatever changes either must post a hint."""
    return etags.of(device.user_id, vars(device)["revision"])


def _invitations(viewer: User) -> list[browsing.Invitation]:
    """Give what the first page of `list_invitations` holds, at less cost."""
    if not (pending := _INVITATIONS(user_id=viewer.id)):
        return []
    lobbies = [showing.summary(match, viewer=viewer) for match in _INVITED_TO(user_id=viewer.id)]
    return browsing.show_invitations(pending, lobbies, viewer=viewer)


def overview(*, viewer: User) -> Overview:
    invitations = _invitations(viewer)
    live, recent = (
        sorted(find(user_id=viewer.id), key=attrgetter("updated_at", "id"), reverse=True)
        for find in (_LIVE_MATCHES, _RECENT_MATCHES)
    )
    live.sort(key=lambda match: _urgency(match.seat_of(viewer)))
    shown = (showing.summarize(each, viewer=viewer) for each in (live, recent))
    return Overview(schemas.Player.of(viewer, viewer=viewer), invitations, *shown)


def summary(*, viewer: User) -> Summary:
    rows = _summary_rows()(user_id=viewer.id)
    live = [
        LiveMatch(
            id=row.match_id,
            game=row.game,
            status=row.status,
            version=row.version,
            updated_at=row.updated_at,
            my_turn=row.since is not None and row.status == Match.Status.ACTIVE,
            deadline=row.deadline,
        )
        for row in rows
        if row.status in (Match.Status.OPEN, Match.Status.ACTIVE, Match.Status.PAUSED)
    ]
    turns, invitations = sum(match.my_turn for match in live), rows[0].invited
    return Summary(turns, rows[0].unread, invitations, live, badge=turns + invitations)


def badge_number(user: OuterRef) -> Any:
    """Give the summary's `badge`, as a query expression."""
    turns = Seat.objects.filter(user=user, since__isnull=False, match__status=Match.Status.ACTIVE)
    return count_of(turns) + count_of(Invitation.objects.filter(Invitation.PENDING, user=user))


@cache
def _summary_rows() -> store.Select[Any]:
    """Build the summary's one statement. It starts from the user, so a row needs no match."""
    playing = Q(seats__status=Seat.Status.PLAYING, seats__rank=None)
    user: Any = User.objects.filter(id=USER_ID).only("id")
    of_seat = ("match_id", "since", "deadline")
    of_match = ("game", "status", "version", "updated_at")
    return store.Select(
        user.annotate(
            seat=FilteredRelation("seats", condition=playing),
            unread=count_of(inbox.shown().filter(user=USER_ID, read=False)),
            invited=count_of(_PENDING),
            **{name: F(f"seat__{name}") for name in of_seat},
            **{name: F(f"seat__match__{name}") for name in of_match},
        ).order_by("-seat__match__created_at", "seat__match")
    )


def _urgency(seat: Seat | None) -> tuple[datetime, float]:
    assert seat
    return seat.deadline or showing.NEVER, seat.since or math.inf
