from typing import Annotated, Any
from uuid import UUID

from msgspec import Meta, Struct
from rest_framework import serializers
from rest_framework.request import Request

from accounts.contacts import refusals
from accounts.devices.callers import Caller
from games import models
from games.matches.inputs import InstalledGame
from games.matches.reading.schemas import Player
from games.ratings import leaderboards
from games.ratings.leaderboards import Position
from games.ratings.schemas import Rating
from webapi.problems import Forbidden
from webapi.routing.fields import Choice
from webapi.routing.inputs import Query
from webapi.routing.paging import Next, PageQuery, next_url
from webapi.routing.routes import operation
from webapi.routing.validation import INT32


class PositionField(serializers.CharField):
    def run_validation(self, data: Any = serializers.empty) -> Any:
        text = super().run_validation(data)
        try:
            value, user, place, row = text.split(".")
            if all(abs(int(number)) < INT32 for number in (value, place, row)):
                return Position(int(value), UUID(user), int(place), int(row))
        except ValueError:
            pass
        raise serializers.ValidationError("Not a cursor from a `next` link.")


class LeaderboardQuery(PageQuery, frozen=True):
    scope: Annotated[str | None, Choice(["everyone", "friends"], required=False)]
    cursor: Annotated[
        Position | None, PositionField(required=False, help_text="From a `next` link.")
    ]


class Standing(Struct):
    place: Annotated[int, Meta(examples=[1])]
    player: Player
    rating: Rating


class OwnStanding(Struct):
    """`place` is null if you are not on this leaderboard. One far down is `approximate`."""

    place: Annotated[int | None, Meta(examples=[12])]
    approximate: bool
    rating: Rating


class Leaderboard(Struct):
    """`you` is null until a rated match of yours has counted."""

    results: list[Standing]
    next: Next
    you: OwnStanding | None


@operation("Get a game's leaderboard, and your own place", errors=[Forbidden], compress=True)
def get_leaderboard(
    request: Request, user: Caller, game: InstalledGame, query: Query[LeaderboardQuery]
) -> Leaderboard:
    """Whoever may not play strangers, as a child may not, has only `scope=friends`."""
    if is_public := query.scope != "friends":
        board = leaderboards.public(game, viewer=refusals.require_public_play(user))
    else:
        board = leaderboards.of_friends(game, viewer=user)
    page, more = leaderboards.page(board, after=query.cursor, limit=query.limit)
    you = None
    if own := models.Rating.objects.filter(user=user, game=game.slug, matches__gt=0).first():
        you = OwnStanding(None, False, Rating.of(own))
        if board.filter(id=own.id).exists():
            you.place, you.approximate = leaderboards.place_of(own, board, is_public=is_public)
    results = [Standing(at, Player.of(r.user, viewer=user), Rating.of(r)) for at, r in page]
    return Leaderboard(results, next_url(request, "cursor", more and str(more)), you)
