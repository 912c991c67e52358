"""Chooses as a simulated person does: like the bot, but ready to stop whoever is ahead."""

import random
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from games.engine.contract import Game, View
from games.engine.messages import Action
from games.rules.animal_maniacs.actions import Borrow


def choose(
    game: Game[Any, Any], view: View, actions: Sequence[Action], rng: random.Random
) -> Action:
    """Pick one of the best actions, from the seat's own view."""
    merits = {action: merit(game, view, action) for action in actions}
    best = max(merits.values())
    return rng.choice([action for action in actions if merits[action] == best])


def merit(game: Game[Any, Any], view: Any, action: Action) -> float:
    """Score an action as the bot does, but count what a borrow costs the animal's owner.

    The bot of ANiMaL MaNiacS! counts that only at a table of two, so it is shown just those two
    zoos. The bot of Too Many Monkeys already aims every Skip and Do Not Disturb at the leader.
    """
    if isinstance(action, Borrow):
        duel = replace(view, turn=0, zoos=[view.zoos[view.turn], view.zoos[action.seat]])
        return game.merit(duel, replace(action, seat=1))
    return game.merit(view, action)
