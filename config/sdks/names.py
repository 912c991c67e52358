"""Names and comments, as the languages write them."""

import re
import textwrap
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator
from itertools import count
from typing import NamedTuple

RENAMED = {
    "View": "GameView",
    "Action": "GameAction",
    "Event": "GameEvent",
    "Options": "GameOptions",
    "Orders": "GameOrders",
    "Record": "GameRecord",
    "Notification": "Notice",
}
"""New names for the schemas that share theirs with a type of Flutter, Android or the DOM."""


_SYMBOLS = {"-": "minus", "*": "star", "/": "slash", ".": "dot", "_": "underscore", "#": "hash"}
"""Shorter names than Unicode's."""
_SEPARATOR = re.compile(r"(?<=\w)[-./:,'](?=\w)|[_\s]")


class Use(NamedTuple):
    """An enum, a union or a tuple that is written in a schema's field."""

    schema: str
    field: str
    game: str
    content: Hashable


class Reserved(NamedTuple):
    by_language: Collection[str]
    """The language's own types, which no generated type may hide."""
    by_sdk: Collection[str]
    """The hand-written types. A game's type gives way to them, as they do to the server's."""


class Scope:
    """Hands out type names that differ from each other, and from those that are reserved."""

    def __init__(self, reserved: Collection[str]) -> None:
        self.reserved = set(reserved)
        # Kotlin writes a file for each class, and some file systems ignore case.
        self.taken: set[str] = set()

    def claim(self, wanted: str) -> str:
        name = f"Game{wanted}" if wanted in self.reserved or wanted[0].isdigit() else wanted
        free = next(each for each in _numbered(name) if each.lower() not in self.taken)
        self.taken.add(free.lower())
        return free


def of_model(schema_name: str) -> str:
    return RENAMED.get(schema_name) or pascal(schema_name)


def of_inline_types(uses: Iterable[Use]) -> dict[Use, str]:
    """Suggest names for the types that the document leaves unnamed. Equal types share one."""
    groups = defaultdict(list)
    for use in uses:
        groups[use.game, use.content].append(use)
    names = {}
    for (game, _), group in groups.items():
        models = sorted({of_model(use.schema) for use in group}, key=lambda name: (len(name), name))
        usual = Counter(use.field for use in group).most_common(1)[0][0]
        for use in group:
            if len(models) == 1:
                names[use] = models[0] + pascal(use.field)
            else:
                names[use] = (pascal(game) if game else models[0]) + pascal(usual)
    return names


def of_members(texts: Iterable[str], reserved: Collection[str]) -> dict[str, str]:
    """Give each field of a model, or each value of an enum, an identifier of its own."""
    wanted = {text: camel(text, reserved) for text in texts}
    names: dict[str, str] = {}
    # A text that is already an identifier keeps it.
    for text in sorted(wanted, key=lambda text: text != wanted[text]):
        names[text] = next(each for each in _numbered(wanted[text]) if each not in names.values())
    return names


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}{number}" for number in count(2))


def pascal(text: str) -> str:
    return "".join(word[0].upper() + word[1:] for word in _words(text))


def camel(text: str, reserved: Collection[str] = ()) -> str:
    name = pascal(text.lower() if text.isupper() else text)
    name = f"n{name}" if name[0].isdigit() else name[0].lower() + name[1:]
    return f"{name}Value" if name in reserved else name


def _words(text: str) -> list[str]:
    """Split any text into ASCII words: `A♠` gives `A`, `black`, `spade` and `suit`."""
    spaced = _SEPARATOR.sub(" ", unicodedata.normalize("NFKD", text))
    spelled = re.sub(r"[^A-Za-z0-9 ]", lambda found: _spell(found[0]), spaced)
    if not spelled.strip():
        spelled = " ".join(_name_of(each) for each in text) or "empty"
    return re.findall(r"[A-Za-z0-9]+", spelled)


def _spell(character: str) -> str:
    if unicodedata.category(character) == "Mn":  # An accent.
        return ""
    if character.casefold().isascii() and character.isalpha():  # As ß is ss.
        return character.casefold()
    _, is_letter, sound = (name := _name_of(character)).rpartition(" letter ")
    return sound.split()[0] if is_letter else f" {name} "


def _name_of(character: str) -> str:
    name = _SYMBOLS.get(character) or unicodedata.name(character, "")
    if not name or name.startswith("CJK"):
        return f"u{ord(character):x}"
    return name.lower().removesuffix(" sign")


def literal(value: str | int, quote: str) -> str:
    """Write a string or an integer as both Dart and Kotlin do, given the language's quote."""
    if isinstance(value, int):
        return str(value)
    escaped = re.sub(rf"[\\${quote}]", r"\\\g<0>", value)
    return quote + "".join(each if each.isprintable() else _code(each) for each in escaped) + quote


def _code(character: str) -> str:
    units = character.encode("utf-16-be").hex(" ", 2).split()
    return "".join(f"\\u{unit}" for unit in units)


def line_comment(text: str, indent: str = "") -> list[str]:
    return [f"{indent}/// {line}" for line in textwrap.wrap(" ".join(text.split()), 90)]


def block_comment(text: str, indent: str = "") -> list[str]:
    lines = textwrap.wrap(" ".join(text.replace("*/", "* /").replace("/*", "/ *").split()), 88)
    if len(lines) < 2:
        return [f"{indent}/** {line} */" for line in lines]
    return [f"{indent}/**", *(f"{indent} * {line}" for line in lines), f"{indent} */"]
