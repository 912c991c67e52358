"""Converts between a game's types and the JSON that is stored."""

import operator
from functools import cache, reduce
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.json import Decoder

from games.engine import server_actions
from games.engine.contract import Game
from games.engine.messages import Action, Event, declared_in, tag_of
from games.engine.play import COMMON_EVENTS
from games.engine.snapshot import Snapshot

T = TypeVar("T")

FORMAT = 1
"""The version of the stored shapes. Each move and each snapshot is saved with it."""

SERVER_ACTIONS = declared_in(server_actions, Action)


class UnknownFormat(ValueError):
    def __init__(self, found: int) -> None:
        super().__init__(f"Stored in format {found}, but this release reads format {FORMAT}.")


def dump(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def load_snapshot(game: Game[Any, Any], stored: object, *, format: int) -> Snapshot[Any]:
    return _load(stored, _decoders(game).snapshot, format)


def load_action(game: Game[Any, Any], stored: object, *, format: int) -> Action:
    return _load(stored, _decoders(game).action, format)


def load_events(game: Game[Any, Any], stored: list[object], *, format: int) -> list[Event[Any]]:
    return _load(stored, _decoders(game).events, format)


def copy_snapshot(game: Game[Any, Any], snapshot: Snapshot[Any]) -> Snapshot[Any]:
    return _load(snapshot, _decoders(game).snapshot, FORMAT)


@cache
def event_tags(event_types: tuple[type[Event[Any]], ...]) -> frozenset[str]:
    """Return the tags that `load_events` can read, for a game with these events."""
    return frozenset(map(tag_of, COMMON_EVENTS + event_types))


def _load(stored: object, decoder: Decoder[T], format: int) -> T:
    if format != FORMAT:
        raise UnknownFormat(format)
    # `msgspec.convert` would work through the type again on each call.
    return decoder.decode(msgspec.json.encode(stored))


class _Decoders(NamedTuple):
    snapshot: Decoder[Snapshot[Any]]
    action: Decoder[Action]
    events: Decoder[list[Event[Any]]]


@cache
def _decoders(game: Game[Any, Any]) -> _Decoders:
    snapshot: Any = Snapshot
    event: Any = reduce(operator.or_, COMMON_EVENTS + game.event_types)
    action = reduce(operator.or_, SERVER_ACTIONS + game.action_types)
    return _Decoders(Decoder(snapshot[game.table_type]), Decoder(action), Decoder(list[event]))
