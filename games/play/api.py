"""The routes by which a seat plays."""

from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta, Struct
from rest_framework.fields import BooleanField, IntegerField

from accounts.devices.callers import BriefCaller, Caller
from games.engine import contract
from games.matches import loading
from games.matches.inputs import InstalledGame, MatchId
from games.matches.problems import (
    Illegal,
    MatchNotActive,
    NotYourTurn,
    StaleVersion,
)
from games.matches.reading import log, replay, schemas
from games.matches.reading.showing import show_match
from games.play import moves, orders, planning
from games.play.planning import Plan
from webapi.problems import Forbidden, IdempotencyKeyReused
from webapi.routing.answers import Created
from webapi.routing.inputs import Body, IdempotencyKey, Query, raw_body
from webapi.routing.routes import operation
from webapi.routing.schemas import ref
from webapi.routing.validation import INT32

NewOrders: TypeAlias = Annotated[dict[str, Any], raw_body(ref("Orders"))]
Orders: TypeAlias = Annotated[contract.Orders, Meta(extra_json_schema=ref("Orders"))]
Turn = Annotated[list[schemas.Action], Meta(min_length=1, max_length=5)]


class MoveQuery(Struct, frozen=True):
    replay: Annotated[bool, BooleanField(default=False, help_text="Give each move its `replay`.")]


class DismissQuery(Struct, frozen=True):
    version: Annotated[
        int | None,
        IntegerField(
            required=False,
            min_value=0,
            max_value=INT32,
            help_text="The `version` of the drop that was shown. A later one stays.",
        ),
    ]


class NewMove(Struct, forbid_unknown_fields=True):
    """`version` is the one that the player was looking at; `action`, one of `legal_actions`."""

    version: Annotated[int, Meta(ge=0, le=INT32)]
    action: schemas.Action


class MoveResult(Struct):
    """The match afterwards, and the first page of its log after the version that you sent."""

    match: schemas.Match
    moves: list[schemas.Move]


class NewPlan(Struct):
    """Each turn is an action, and then its fallbacks. No turns clears the plan.

    With the `version` that the player was looking at, sending it again cannot play it again.
    """

    turns: Annotated[list[Turn], Meta(max_length=5)]
    version: Annotated[int, Meta(ge=0, le=INT32)] | None = None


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
    """In a rated match where somebody has yet to move, this calls the match off instead."""
    return show_match(moves.resign(match_id=match_id, user=user), viewer=user)


@operation("Get your seat's standing orders", errors=[Forbidden])
def get_orders(user: Caller, match_id: MatchId) -> Orders:
    match = loading.visible_match(match_id, viewer=user)
    return msgspec.convert(loading.own_seat(match, viewer=user).orders, match.rules.orders_type)


@operation("Replace them", errors=[Forbidden, MatchNotActive])
def set_orders(user: Caller, match_id: MatchId, body: NewOrders) -> Orders:
    """If they answer the question that your seat has now, they are played at once."""
    return orders.set_orders(match_id=match_id, user=user, given=body)


@operation("Get the orders that your new seats in a game start with")
def get_default_orders(user: Caller, game: InstalledGame) -> Orders:
    return loading.default_orders(game, viewer=user)


@operation("Replace them")
def set_default_orders(user: Caller, game: InstalledGame, body: NewOrders) -> Orders:
    return orders.set_defaults(user=user, game=game, given=body)


@operation("Get your seat's plan, and what you could plan", errors=[Forbidden], compress=True)
def get_plan(user: Caller, match_id: MatchId) -> Plan:
    return planning.show_plan(loading.visible_match(match_id, viewer=user), viewer=user)


@operation(
    "Replace it",
    errors=[Forbidden, MatchNotActive, StaleVersion, IdempotencyKeyReused],
    compress=True,
)
def set_plan(user: Caller, match_id: MatchId, body: Body[NewPlan], key: IdempotencyKey) -> Plan:
    """When you are asked, the first turn that answers that kind of question is tried."""
    match = planning.set_plan(
        match_id=match_id, user=user, turns=body.turns, version=body.version, key=key
    )
    return planning.show_plan(match, viewer=user)


@operation("Stop showing why your plan was dropped", errors=[Forbidden])
def dismiss_dropped_plan(user: Caller, match_id: MatchId, query: Query[DismissQuery]) -> Plan:
    """It holds for all your devices. Your replay of the match keeps the reason."""
    match = planning.dismiss_drop(match_id=match_id, user=user, version=query.version)
    return planning.show_plan(match, viewer=user)
