"""The ways to find a match."""

from typing import Annotated

from msgspec import Struct
from rest_framework.fields import BooleanField, IntegerField
from rest_framework.request import Request

from accounts.devices.callers import Caller, PublicPlayer
from games.lobby import browsing
from games.lobby.quick_match import QuickMatch, find
from games.matches.inputs import IdempotencyKey
from games.matches.problems import IdempotencyKeyReused
from games.matches.reading import schemas
from games.matches.reading.showing import show_match
from games.models import Match
from games.rules import all_games
from webapi.http.lanes import QUICK_MATCH
from webapi.problems import QuotaExceeded
from webapi.routing.fields import Choice
from webapi.routing.inputs import Body, Query
from webapi.routing.paging import CursorQuery, Next, next_url
from webapi.routing.routes import operation
from webapi.routing.validation import INT32


def _number() -> IntegerField:
    return IntegerField(min_value=1, max_value=INT32, required=False)


class LobbyQuery(CursorQuery, frozen=True):
    game: Annotated[str | None, Choice(list(all_games()), required=False)]
    seat_count: Annotated[int | None, _number()]
    turn_seconds: Annotated[int | None, _number()]
    min_turn_seconds: Annotated[int | None, _number()]
    max_turn_seconds: Annotated[int | None, _number()]
    on_timeout: Annotated[str | None, Choice(Match.OnTimeout.values, required=False)]
    vacation: Annotated[bool | None, BooleanField(required=False)]
    rated: Annotated[bool | None, BooleanField(required=False)]

    def filters(self) -> dict[str, object]:
        filters = {
            "game": self.game,
            "seat_count": self.seat_count,
            "turn_seconds": self.turn_seconds,
            "turn_seconds__gte": self.min_turn_seconds,
            "turn_seconds__lte": self.max_turn_seconds,
            "on_timeout": self.on_timeout,
            "allows_vacation": self.vacation,
            "rated": self.rated,
        }
        return {lookup: value for lookup, value in filters.items() if value is not None}


class InvitationPage(Struct):
    results: list[browsing.Invitation]
    next: Next


@operation("Browse the public matches that have a seat for you, newest first", compress=True)
def browse_matches(
    request: Request, user: PublicPlayer, query: Query[LobbyQuery]
) -> schemas.MatchPage:
    page, more = browsing.page_of_lobbies(
        viewer=user, where=query.filters(), limit=query.limit, cursor=query.cursor
    )
    return schemas.MatchPage(page, next_url(request, "cursor", more))


@operation(
    "Take a seat in the oldest public match that fits, or open one",
    errors=[QuotaExceeded, IdempotencyKeyReused],
    lane=QUICK_MATCH,
    compress=True,
)
def quick_match(user: PublicPlayer, body: Body[QuickMatch], key: IdempotencyKey) -> schemas.Match:
    """Asking again while you wait gives the same lobby, unless somebody waits in another.

    With the same `Idempotency-Key`, it gives the same match even after the start.
    """
    return show_match(find(user=user, form=body, key=key), viewer=user)


@operation("List the invitations that wait for your answer, newest first", compress=True)
def list_invitations(request: Request, user: Caller, query: Query[CursorQuery]) -> InvitationPage:
    page, more = browsing.page_of_invitations(viewer=user, limit=query.limit, cursor=query.cursor)
    return InvitationPage(page, next_url(request, "cursor", more))
