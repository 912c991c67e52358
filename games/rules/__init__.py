"""One folder a game. Each is found by itself, through the `game` in its `__init__`."""

import pkgutil
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import import_module
from typing import Any

from games.engine.codec import SERVER_ACTIONS
from games.engine.contract import Game
from games.engine.errors import BrokenGame
from games.engine.messages import tag_of
from games.engine.play import COMMON_EVENTS


@cache
def all_games() -> Mapping[str, Game[Any, Any]]:
    """Every game, by slug."""
    folders = (found.name for found in pkgutil.iter_modules(__path__) if found.ispkg)
    return index(import_module(f"{__name__}.{folder}").game for folder in folders)


def index(found: Iterable[Game[Any, Any]]) -> dict[str, Game[Any, Any]]:
    games = sorted(found, key=lambda game: game.slug)
    actions = [*SERVER_ACTIONS, *(kind for game in games for kind in game.action_types)]
    events = [*COMMON_EVENTS, *(kind for game in games for kind in game.event_types)]
    # Clients tell all of these apart by `type` alone, whatever the game.
    _require_distinct("games", (game.slug for game in games))
    _require_distinct("actions", map(tag_of, actions))
    _require_distinct("events", map(tag_of, events))
    return {game.slug: game for game in games}


def _require_distinct(what: str, names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise BrokenGame(f"Two {what} are named {name!r}. Give the newer one another name.")
