"""How a game marks its words for translation: for telling and refusing, never in an event."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from gettext import NullTranslations
from typing import NamedTuple

__all__ = ["Noun", "_", "listed", "ngettext", "noop"]


class Translator(NamedTuple):
    gettext: Callable[[str], str]
    ngettext: Callable[[str, str, int], str]
    listed: Callable[[list[str]], str]


def _listed_in_english(things: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(things[:-1]), *things[-1:]]))


_translator = Translator(str, NullTranslations().ngettext, _listed_in_english)


def set_translator(translator: Translator) -> None:
    """Install the server's translator, once. Without a server, all is English."""
    global _translator
    _translator = translator


def _(text: str, /, **blanks: object) -> str:
    """Translate a text and fill its blanks, as in `_("drew {card}", card=3)`."""
    return _translator.gettext(text).format(**blanks)


def ngettext(one: str, many: str, count: int, /, **blanks: object) -> str:
    """Translate the form that suits `count`, which also fills `{count}`."""
    return _translator.ngettext(one, many, count).format(count=count, **blanks)


def noop(text: str) -> str:
    """Mark a text that is translated later, such as a game's name."""
    return text


def listed(things: Iterable[object]) -> str:
    return _translator.listed([str(thing) for thing in things])


@dataclass(frozen=True)
class Noun:
    """A noun with its articles. A text asks for `{card.name}`, `{card.a}` or `{card.the}`."""

    bare: str
    with_a: str
    with_the: str
    number: object = None

    @classmethod
    def of_number(cls, number: int | str) -> "Noun":
        is_vowel = str(number).startswith("8") or str(number) in ("11", "18")
        with_a = noop("an {number}") if is_vowel else noop("a {number}")
        return cls(str(number), with_a, noop("the {number}"), number)

    @property
    def name(self) -> str:
        return _(self.bare)

    @property
    def a(self) -> str:
        return _(self.with_a, number=self.number)

    @property
    def the(self) -> str:
        return _(self.with_the, number=self.number)
