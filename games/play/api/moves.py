from typing import Annotated

from msgspec import Meta, Struct
from rest_framework.fields import BooleanField

from accounts.devices.callers import BriefCaller, Caller
from games.matches.inputs import MatchId
from games.matches.problems import Illegal, MatchNotActive, NotYourTurn, StaleVersion
from games.matches.reading import log, replay, schemas
from games.matches.reading.showing import show_match
from games.play import moves
from webapi.problems import Forbidden
from webapi.routing.answers import Created
from webapi.routing.inputs import Body, Query
from webapi.routing.routes import operation
from webapi.routing.validation import INT32


class MoveQuery(Struct, frozen=True):
    replay: Annotated[bool, BooleanField(default=False, help_text="Give each move its `replay`.")]


class NewMove(Struct, forbid_unknown_fields=True):
    """`version` is the one that the player was looking at; `action`, one of `legal_actions`."""

    version: Annotated[int, Meta(ge=0, le=INT32)]
    action: schemas.Action


class MoveResult(Struct):
    """The match afterwards, and the first page of its log after the version that you sent."""

    match: schemas.Match
    moves: list[schemas.Move]


@operation(
    "Make a move",
    errors=[Forbidden, MatchNotActive, NotYourTurn, StaleVersion, Illegal],
    compress=True,
)
def make_move(
    user: BriefCaller, match_id: MatchId, body: Body[NewMove], query: Query[MoveQuery]
) -> Created[MoveResult] | MoveResult:
    """A 2xx means that the move is stored. Sent again, it answers 200."""
    match, made, is_retry, before = moves.submit(
        match_id=match_id, user=user, version=body.version, action=body.action
    )
    if query.replay:
        shown = replay.with_replay(match, made, viewer=user, before=before)
    else:
        shown = log.show_moves(match, made, viewer=user)
    result = MoveResult(show_match(match, viewer=user), shown)
    return result if is_retry else Created(result)


@operation("Resign, at any moment of play", errors=[Forbidden, MatchNotActive], compress=True)
def resign(user: Caller, match_id: MatchId) -> schemas.Match:
    return show_match(moves.resign(match_id=match_id, user=user), viewer=user)
