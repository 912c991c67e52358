"""Actions and events, and who may see each of their fields.

A field is secret until the match is over, unless its annotation says otherwise.
"""

from enum import Enum
from functools import cache
from types import ModuleType
from typing import Annotated, Any, Generic, TypeAlias, TypeVar, get_type_hints

import msgspec

__all__ = ["Action", "Event", "Private", "Public", "SeatNumber", "Viewer", "declared_in"]

T = TypeVar("T")
StateT = TypeVar("StateT")
MessageT = TypeVar("MessageT", bound="Message")


class Audience(Enum):
    EVERYONE = "everyone"
    OWNER = "owner"
    NOBODY = "nobody"


_FOR_OWNER, _FOR_OTHERS = (Audience.EVERYONE, Audience.OWNER), (Audience.EVERYONE,)

Public: TypeAlias = Annotated[T, Audience.EVERYONE]
"""Marks a field that every seat and every spectator sees."""

Private: TypeAlias = Annotated[T, Audience.OWNER]
"""Marks a field that one seat sees: the one that acted, or the one in the event's `seat`."""

Viewer: TypeAlias = int | None
"""A seat's number, or `None` for a spectator."""

SeatNumber: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=99)]


class Message(msgspec.Struct, frozen=True, tag_field="type", forbid_unknown_fields=True):
    """Anything that is written to a match's log."""


class Action(Message, frozen=True):
    """What a seat asks to do. The rules may refuse it."""


class Event(Message, Generic[StateT], frozen=True):
    """Something that happened."""

    def apply(self, state: StateT, /) -> None:
        """Change the state to match. Never judges and never shuffles."""
        raise NotImplementedError


def tag_of(kind: type[msgspec.Struct]) -> str:
    return str(kind.__struct_config__.tag)


def declared_in(module: ModuleType, base: type[MessageT]) -> tuple[type[MessageT], ...]:
    """Return the subclasses of `base` that a module defines."""
    return tuple(
        member
        for member in vars(module).values()
        if isinstance(member, type)
        and issubclass(member, base)
        and member.__module__ == module.__name__
    )


@cache
def audiences(kind: type[Message]) -> dict[str, Audience]:
    hints = get_type_hints(kind, include_extras=True)
    return {name: _audience(hints[name]) for name in kind.__struct_fields__}


def _audience(annotation: object) -> Audience:
    marks = getattr(annotation, "__metadata__", ())
    return next((mark for mark in marks if isinstance(mark, Audience)), Audience.NOBODY)


def show_action(action: Action, *, actor: int | None, viewer: Viewer) -> dict[str, Any]:
    return _show(action, owner=actor, viewer=viewer)


def show_event(event: Event[Any], *, viewer: Viewer) -> dict[str, Any]:
    return _show(event, owner=getattr(event, "seat", None), viewer=viewer)


def _show(message: Message, *, owner: int | None, viewer: Viewer) -> dict[str, Any]:
    allowed = _FOR_OWNER if viewer is not None and viewer == owner else _FOR_OTHERS
    shown: dict[str, Any] = {"type": tag_of(type(message))}
    fields = audiences(type(message)).items()
    for key, (name, audience) in zip(message.__struct_encode_fields__, fields, strict=True):
        shown[key] = getattr(message, name) if audience in allowed else None
    return shown
