"""Moves that nobody types. They depend on a seat's view, and never on the rest of the table."""

from collections.abc import Callable, Sequence
from typing import Any

from games.engine import runner
from games.engine.chance import Chance
from games.engine.contract import Game, Orders
from games.engine.errors import IllegalAction
from games.engine.messages import Action
from games.engine.snapshot import Snapshot


def answering_types(game: Game[Any, Any], snapshot: Snapshot[Any], seat: int) -> set[type[Action]]:
    """Return the types of action that answer a seat's question, whether or not one is legal."""
    legal = set(map(type, runner.legal_actions(game, snapshot, seat)))
    return legal.union(*(group for group in game.same_question if legal.intersection(group)))


def by_plan(
    game: Game[Any, Any], snapshot: Snapshot[Any], seat: int, turn: Sequence[Action], chance: Chance
) -> Action | None:
    """Return a planned turn's first legal action, or None if it answers another kind of question.

    Otherwise it raises the `IllegalAction` that the seat would get by sending its first choice.
    """
    legal = runner.legal_actions(game, snapshot, seat)
    kinds = answering_types(game, snapshot, seat)
    if not (fitting := [action for action in turn if type(action) in kinds]):
        return None
    for action in fitting:
        if action in legal:
            return action
    runner.apply(game, snapshot, seat=seat, action=fitting[0], chance=chance)
    raise IllegalAction("not_legal", "That is not among your legal actions.")


def plan_choices(game: Game[Any, Any], snapshot: Snapshot[Any], seat: int) -> list[Action]:
    if snapshot.over or seat not in snapshot.playing:
        return []
    return list(game.plan_choices(runner.view(game, snapshot, seat), seat))


def by_orders(
    game: Game[Any, Any], snapshot: Snapshot[Any], seat: int, orders: Orders
) -> Action | None:
    view = runner.view(game, snapshot, seat)
    return game.follow_orders(view, runner.legal_actions(game, snapshot, seat), orders)


def by_bot(
    game: Game[Any, Any], snapshot: Snapshot[Any], seat: int, pick: Callable[[list[Action]], Action]
) -> Action:
    """Return a best action. `pick` breaks ties: if it used the seed, a choice could leak it."""
    return pick(best_actions(game, snapshot, seat))


def by_easy_bot(
    game: Game[Any, Any], snapshot: Snapshot[Any], seat: int, pick: Callable[[list[Action]], Action]
) -> Action:
    return pick(easy_choices(game, snapshot, seat))


def easy_choices(game: Game[Any, Any], snapshot: Snapshot[Any], seat: int) -> list[Action]:
    view = runner.view(game, snapshot, seat)
    return list(game.easy_choices(view, runner.legal_actions(game, snapshot, seat)))


def best_actions(game: Game[Any, Any], snapshot: Snapshot[Any], seat: int) -> list[Action]:
    view = runner.view(game, snapshot, seat)
    merits = {each: game.merit(view, each) for each in runner.legal_actions(game, snapshot, seat)}
    best = max(merits.values())
    return [action for action, merit in merits.items() if merit == best]


def is_mid_turn(game: Game[Any, Any], snapshot: Snapshot[Any], seat: int) -> bool:
    return seat in snapshot.waiting and game.is_mid_turn(runner.view(game, snapshot, seat))
