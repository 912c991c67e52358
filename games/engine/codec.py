"""Converts between a game's types and the JSON that is stored."""

import operator
from functools import cache, reduce
from typing import Any, NamedTuple

import msgspec
from msgspec.json import Decoder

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
    snapshot: Snapshot[Any] = _load(stored, _decoders(game).snapshot, format)
    return snapshot


def load_action(game: Game[Any, Any], stored: object, *, format: int) -> Action:
    action: Action = _load(stored, _decoders(game).action, format)
    return action


def load_events(game: Game[Any, Any], stored: list[object], *, format: int) -> list[Event[Any]]:
    events: list[Event[Any]] = _load(stored, _decoders(game).events, format)
    return events


def copy_snapshot(game: Game[Any, Any], snapshot: Snapshot[Any]) -> Snapshot[Any]:
    copy: Snapshot[Any] = _load(snapshot, _decoders(game).snapshot, FORMAT)
    return copy


def _load(stored: object, decoder: Decoder[Any], format: int) -> Any:
    if format != FORMAT:
        raise UnknownFormat(format)
    # `msgspec.convert` would work through the type again on each call.
    return decoder.decode(msgspec.json.encode(stored))


class _Decoders(NamedTuple):
    snapshot: Decoder[Any]
    action: Decoder[Any]
    events: Decoder[Any]


@cache
def _decoders(game: Game[Any, Any]) -> _Decoders:
    snapshot: Any = Snapshot
    event: Any = reduce(operator.or_, COMMON_EVENTS + game.event_types)
    action = reduce(operator.or_, SERVER_ACTIONS + game.action_types)
    return _Decoders(Decoder(snapshot[game.table_type]), Decoder(action), Decoder(list[event]))
