"""A seat's planned turns. They are kept on the seat, and so are saved with the move they make."""

from typing import Any

import msgspec
from msgspec import Struct

from accounts.preferences import language
from games.engine import automation, codec
from games.engine.errors import IllegalAction
from games.engine.messages import Action
from games.engine.snapshot import Snapshot
from games.matches.reading import schemas
from games.models import Match, Seat
from webapi.i18n import languages


class DroppedPlan(Struct):
    """None of `turn` was legal at `version`. `reason` and `detail` are as for an illegal move."""

    version: int
    turn: list[schemas.Action]
    reason: str
    detail: str


class StoredPlan(Struct, omit_defaults=True):
    turns: list[list[Any]] = []
    dropped: DroppedPlan | None = None
    asks_since: int | None = None
    """The question that it was dropped at, which is for the player and not for their orders."""


def of(seat: Seat) -> StoredPlan:
    return msgspec.convert(seat.plan or {}, StoredPlan)


def keep(seat: Seat, plan: StoredPlan) -> None:
    seat.plan = codec.dump(plan) or None


def action_or_drop(match: Match, state: Snapshot[Any], seat: Seat) -> Action | None:
    """Return what a waited-on seat's plan calls for, or drop the plan if that is illegal now."""
    if not (turns := of(seat).turns):
        return None
    game = match.rules
    turn = [codec.load_action(game, action, format=codec.FORMAT) for action in turns[0]]
    try:
        # Why it was dropped is stored, and the request may be another player's.
        with languages.override(language.of(seat.user)):
            return automation.by_plan(game, state, seat.number, turn, match.chance)
    except IllegalAction as refusal:
        dropped = DroppedPlan(state.version, turns[0], refusal.reason, refusal.detail)
        keep(seat, StoredPlan(dropped=dropped, asks_since=state.waiting[seat.number]))
        return None


def use_up_turn(seat: Seat) -> None:
    keep(seat, StoredPlan(of(seat).turns[1:]))


def was_dropped_at(seat: Seat, since: int | None) -> bool:
    return bool(seat.plan) and of(seat).asks_since == since


def let_orders_answer(seat: Seat) -> None:
    keep(seat, msgspec.structs.replace(of(seat), asks_since=None))
