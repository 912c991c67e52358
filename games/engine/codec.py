"""Between a game's types and the JSON that is stored."""

import operator
from functools import cache, reduce
from typing import Any

import msgspec

from games.engine import server_actions
from games.engine.contract import Game
from games.engine.messages import Action, Event, declared_in
from games.engine.play import COMMON_EVENTS
from games.engine.snapshot import Snapshot

FORMAT = 1
"""The version of the stored shapes. Each move and each snapshot is saved with it."""

SERVER_ACTIONS = declared_in(server_actions, Action)


class UnknownFormat(ValueError):
    def __init__(self, found: int) -> None:
        super().__init__(f"Stored in format {found}, but this release reads format {FORMAT}.")


def dump(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def load_snapshot(game: Game[Any, Any], stored: object, *, format: int) -> Snapshot[Any]:
    snapshot: Snapshot[Any] = _load(stored, _snapshot_type(game), format)
    return snapshot


def load_action(game: Game[Any, Any], stored: object, *, format: int) -> Action:
    action: Action = _load(stored, _union(SERVER_ACTIONS + game.action_types), format)
    return action


def load_events(game: Game[Any, Any], stored: list[object], *, format: int) -> list[Event[Any]]:
    kind = _union(COMMON_EVENTS + game.event_types)
    return [_load(event, kind, format) for event in stored]


def copy_snapshot(game: Game[Any, Any], snapshot: Snapshot[Any]) -> Snapshot[Any]:
    copy: Snapshot[Any] = msgspec.json.decode(
        msgspec.json.encode(snapshot), type=_snapshot_type(game)
    )
    return copy


def _load(stored: object, kind: Any, format: int) -> Any:
    if format != FORMAT:
        raise UnknownFormat(format)
    return msgspec.convert(stored, kind)


@cache
def _snapshot_type(game: Game[Any, Any]) -> Any:
    generic: Any = Snapshot
    return generic[game.table_type]


@cache
def _union(kinds: tuple[type, ...]) -> Any:
    return reduce(operator.or_, kinds)
