"""Finds the games: each folder here, and each entry point in the group `turnpost.games`."""

import inspect
import pkgutil
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from games.engine.codec import SERVER_ACTIONS
from games.engine.contract import Game
from games.engine.errors import BrokenGame
from games.engine.messages import tag_of
from games.engine.play import COMMON_EVENTS

_REQUIRED = [name for name in Game.__annotations__ if not hasattr(Game, name)]


@cache
def all_games() -> Mapping[str, Game[Any, Any]]:
    """Return every game that is installed, by slug."""
    folders = (found.name for found in pkgutil.iter_modules(__path__) if found.ispkg)
    here = [import_module(f"{__name__}.{folder}").game for folder in folders]
    return index([*here, *(each.load() for each in entry_points(group="turnpost.games"))])


def folder_of(game: Game[Any, Any]) -> Path:
    """Return the folder that holds a game's `client` and `locale` folders."""
    return Path(inspect.getfile(type(game))).parent


def index(found: Iterable[Game[Any, Any]]) -> dict[str, Game[Any, Any]]:
    games = sorted(map(_checked, found), key=lambda game: (not game.is_built_in, game.slug))
    _require_distinct("games", (game.slug for game in games))
    return {game.slug: game for game in games}


def _checked(game: object) -> Game[Any, Any]:
    if not isinstance(game, Game):
        raise BrokenGame(f"{game!r} is not an instance of games.engine.contract.Game.")
    if missing := [name for name in _REQUIRED if not hasattr(game, name)]:
        raise BrokenGame(f"{type(game).__name__} must set {', '.join(missing)}.")
    if not re.fullmatch(r"[a-z0-9_-]{1,64}", game.slug):
        raise BrokenGame(f"The slug {game.slug!r} must be in lower case, as in connect-four.")
    actions, events = SERVER_ACTIONS + game.action_types, COMMON_EVENTS + game.event_types
    _require_distinct(f"actions of {game.slug} and the server", map(tag_of, actions))
    _require_distinct(f"events of {game.slug} and the server", map(tag_of, events))
    return game


def _require_distinct(what: str, names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise BrokenGame(f"Two {what} are named {name!r}. Give one another name.")
