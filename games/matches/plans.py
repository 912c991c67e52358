"""A seat's planned turns. They are kept on the seat, and so are saved with the move they make."""

from typing import Any, TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from accounts.preferences import language
from games.engine import automation, codec
from games.engine.errors import IllegalAction
from games.engine.messages import Action
from games.engine.snapshot import Snapshot
from games.models import Match, Seat
from webapi.i18n import languages

DROPS_KEPT = 20
"""How many drops a seat's history keeps. Every move reads them with the seat."""

Turns: TypeAlias = list[list[Any]]


class Drop(Struct, omit_defaults=True):
    """Why a turn could not be played at `version`. `reading.dropped_plans` puts it into words."""

    version: int
    turn: list[Any]
    reason: str
    detail: str = ""
    """The rules' own words, for a game that has no `tell_refusal`. They name nobody."""
    with_move: bool = False
    """Whether it was saved with move `version`. If not, that move may have been read already."""


class StoredPlan(Struct, omit_defaults=True):
    turns: Turns = []
    dropped: Drop | None = None
    """The last drop, until its player has seen it."""
    asks_since: int | None = None
    """The question that it was dropped at, which is for the player and not for their orders."""
    history: list[Drop] = []


def of(seat: Seat) -> StoredPlan:
    return msgspec.convert(seat.plan or {}, StoredPlan)


def start_anew(seat: Seat, turns: Turns) -> None:
    """Replace the plan, and keep only the history of its drops."""
    _keep(seat, StoredPlan(turns, history=of(seat).history))


def play_or_drop(
    match: Match, state: Snapshot[Any], seat: Seat, *, with_move: bool
) -> tuple[Action, Turns] | None:
    """Return what a waited-on seat's plan calls for, and the turns that would then be left.

    It tries the first turn that answers this kind of question. If nothing in that turn is legal,
    all that was planned for such questions is dropped. What answers another kind always stays.
    """
    if not (plan := of(seat)).turns:
        return None
    game = match.rules
    turns = [[codec.load_action(game, a, format=codec.FORMAT) for a in turn] for turn in plan.turns]
    asked = automation.answering_types(game, state, seat.number)
    others = [[action for action in turn if type(action) not in asked] for turn in turns]
    for index, turn in enumerate(turns):
        try:
            # The rules' words may be stored, and the request may be another player's.
            with languages.override(language.of(seat.user)):
                action = automation.by_plan(game, state, seat.number, turn, match.chance)
        except IllegalAction as refusal:
            tried = codec.dump([action for action in turn if type(action) in asked])
            drop = Drop(state.version, tried, refusal.reason, refusal.detail, with_move)
            history = [*(each for each in plan.history if each != drop), drop][-DROPS_KEPT:]
            _keep(seat, StoredPlan(_stored(others), drop, state.waiting[seat.number], history))
            return None
        if action:
            return action, _stored([*others[: index + 1], *turns[index + 1 :]])
    return None


def use_up_turn(seat: Seat, *, left: Turns) -> None:
    _keep(seat, replace(of(seat), turns=left))


def was_dropped_at(seat: Seat, since: int | None) -> bool:
    return bool(seat.plan) and of(seat).asks_since == since


def let_orders_answer(seat: Seat) -> None:
    _keep(seat, replace(of(seat), asks_since=None))


def mark_drop_seen(seat: Seat) -> None:
    _keep(seat, replace(of(seat), dropped=None))


def _keep(seat: Seat, plan: StoredPlan) -> None:
    seat.plan = codec.dump(plan) or None


def _stored(turns: list[list[Action]]) -> Turns:
    return [codec.dump(turn) for turn in turns if turn]
