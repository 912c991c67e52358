"""A table as a picture, and a move as sentences. Both are plain data, for any page to lay out."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import msgspec

from games.engine import language

__all__ = ["Area", "Clause", "Piece", "a", "counted", "pile"]


class Piece(NamedTuple):
    face: str
    """A numeral or an emoji, or empty if the viewer does not know it."""
    caption: str = ""
    face_down: bool = False


class Area(NamedTuple):
    """A row, a pile or a hand. With a `seat`, it is drawn at that player's place."""

    label: str
    pieces: Sequence[Piece] = ()
    note: str = ""
    seat: int | None = None


class Clause(NamedTuple):
    """What a seat did, as in "drew a 3". With no seat, it is a whole sentence."""

    seat: int | None
    words: str


def pile(count: int) -> list[Piece]:
    return [Piece("", face_down=True)] if count else []


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def a(thing: object) -> str:
    return f"{'an' if str(thing)[0] in 'aeiou8' else 'a'} {thing}"


def sentences(clauses: Iterable[Clause], names: Sequence[str]) -> list[str]:
    """Make sentences of clauses. A seat's clauses in a row are joined into one."""
    found = []
    for seat, run in groupby(clauses, key=lambda clause: clause.seat):
        words = [clause.words for clause in run]
        found += words if seat is None else [f"{names[seat]} {language.listed(words)}"]
    return [f"{sentence}." for sentence in found]


def plain_picture(shape: object) -> list[Area]:
    """List a struct's fields as areas, for a game that draws nothing itself."""
    fields = msgspec.to_builtins(shape)
    return [Area(_words(name), note=_plain(fields[name])) for name in fields if name != "type"]


def plain_clause(event: msgspec.Struct) -> Clause:
    """Word an event by its name and fields, for a game that has no words of its own."""
    fields = {name: v for name, v in msgspec.to_builtins(event).items() if v is not None}
    what, seat = _words(fields.pop("type")), fields.pop("seat", None)
    words = f"{what} ({_plain(fields)})" if fields else what
    return Clause(None, words.capitalize()) if seat is None else Clause(seat, f"— {words}")


def _plain(value: Any) -> str:
    match value:
        case dict():
            return ", ".join(f"{_words(name)}: {_plain(inner)}" for name, inner in value.items())
        case list() | tuple():
            return "; ".join(map(_plain, value)) or "none"
        case bool():
            return "yes" if value else "no"
    return "–" if value is None else _words(str(value))  # noqa: RUF001


def _words(name: str) -> str:
    return name.replace("_", " ")
