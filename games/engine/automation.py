"""Moves that nobody types. Orders and bots are given a seat's view, and never the table."""

from collections.abc import Callable
from typing import Any

from games.engine import runner
from games.engine.contract import Game, Orders
from games.engine.messages import Action
from games.engine.snapshot import Snapshot


def by_orders(
    game: Game[Any, Any], snapshot: Snapshot[Any], seat: int, orders: Orders
) -> Action | None:
    view = runner.view(game, snapshot, seat)
    return game.follow_orders(view, runner.legal_actions(game, snapshot, seat), orders)


def by_bot(
    game: Game[Any, Any], snapshot: Snapshot[Any], seat: int, pick: Callable[[list[Action]], Action]
) -> Action:
    """`pick` breaks ties. It must not use the match's seed, or a choice could give that away."""
    view = runner.view(game, snapshot, seat)
    merits = {each: game.merit(view, each) for each in runner.legal_actions(game, snapshot, seat)}
    best = max(merits.values())
    return pick([action for action, merit in merits.items() if merit == best])


def is_mid_turn(game: Game[Any, Any], snapshot: Snapshot[Any], seat: int) -> bool:
    return seat in snapshot.waiting and game.is_mid_turn(runner.view(game, snapshot, seat))
