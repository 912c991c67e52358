"""Checks a game's types: that the server can read, store and show them."""

import sys
from collections import Counter
from collections.abc import Iterable
from typing import Any, TypeVar, get_args

import msgspec

from games.conformance.rules import Rule
from games.conformance.values import AnyGame
from games.engine import codec, runner
from games.engine.codec import SERVER_ACTIONS
from games.engine.messages import Action, Audience, Event, Viewer, audiences, declared_in, tag_of
from games.engine.play import COMMON_EVENTS
from games.engine.snapshot import Snapshot
from webapi.problems import Invalid
from webapi.routing.validation import read, read_one_of

T = TypeVar("T", bound=msgspec.Struct)


def check_set_up(game: AnyGame) -> None:
    """Check what a match needs before it can be dealt."""
    least, most = game.min_seats, game.max_seats
    Rule.SEATS.require(2 <= least <= most, "it is for {} to {} seats", least, most)
    for kinds in ((*SERVER_ACTIONS, *game.action_types), (*COMMON_EVENTS, *game.event_types)):
        [(tag, count)] = Counter(map(tag_of, set(kinds))).most_common(1)
        Rule.TAGS.require(count == 1, "the tag {!r} is taken", tag)
    defaults(game.options_type)


def check_declarations(game: AnyGame) -> None:
    tag = tag_of(game.view_type)
    Rule.VIEW_TAG.require(tag == game.slug, "the tag is {!r}, and the slug {!r}", tag, game.slug)
    for kind in game.event_types:
        if Audience.OWNER in audiences(kind).values():
            has_seat = "seat" in kind.__struct_fields__
            Rule.PRIVATE_NEEDS_SEAT.require(has_seat, "{} has no `seat`", kind.__name__)
    # Random play may never reach a rare event, so look beside those that are listed too.
    for module in {kind.__module__ for kind in game.event_types} & sys.modules.keys():
        for kind in declared_in(sys.modules[module], Event):
            if _is_for(kind, game.table_type) and not kind.__subclasses__():
                is_listed = kind in game.event_types
                Rule.EVENTS_LISTED.require(is_listed, "{} is not listed", kind.__name__)


def _is_for(kind: type[Event[Any]], table_type: type) -> bool:
    return any(table_type in get_args(base) for base in getattr(kind, "__orig_bases__", ()))


def defaults(kind: type[T]) -> T:
    """Return the options or orders that the API makes of an empty object."""
    try:
        return read(kind, codec.dump(read(kind, {})))
    except Invalid as error:
        raise Rule.DEFAULTS.broken(f"{kind.__name__} is refused: {error}") from None


def check_actions(game: AnyGame, actions: Iterable[Action], at: Snapshot[Any]) -> None:
    for action in actions:
        try:
            received = read_one_of(game.action_types, codec.dump(action), at="action")
        except Invalid as error:
            raise Rule.ACTIONS_SENDABLE.broken(f"{action} is refused: {error}", at) from None
        found = "{} arrives as {}"
        Rule.ACTIONS_SENDABLE.require(received == action, found, action, received, at=at)


def check_view(game: AnyGame, snapshot: Snapshot[Any], viewer: Viewer) -> None:
    view = runner.view(game, snapshot, viewer)
    try:
        received = msgspec.convert(codec.dump(view), game.view_type)
    except msgspec.ValidationError as error:
        raise Rule.STORABLE.broken(f"{view} cannot be read: {error}", snapshot) from None
    Rule.STORABLE.require_same(view.draw(), received.draw(), "the view changes", at=snapshot)
