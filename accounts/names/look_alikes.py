"""Names that look the same, by the skeletons of Unicode's TR39."""

import re
import unicodedata
from functools import cache
from importlib.resources import files

import msgspec

# A dot above falls on the letter's own dot, and a second mark on the first.
_HIDDEN_DOT = re.compile("(?<=[ijl\u0131\u0237\u0456\u0458])\u0307+")
_MARK_AGAIN = re.compile(r"([^\w\0-\x7f])\1+")


def prototypes(text: str) -> str:
    """Replace each character by the one that stands for all that look like it."""
    text = unicodedata.normalize("NFD", text.replace("\u200c", "").replace("\u200d", ""))
    return unicodedata.normalize("NFD", text.translate(_table()).translate(_table()))


def skeleton(name: str) -> str:
    """Return the key that is stored and searched. Look-alikes share it, and so do a few others."""
    return _as_seen(prototypes(prototypes(name).casefold()).replace("i", "l"))


def look_alike(one: str, other: str) -> bool:
    """Whether two names look the same, case aside. A capital I is like a small l, but not an L."""
    one, other = (_as_seen(_marks_as_prototypes(name)) for name in (one, other))
    same_as_typed = _folded_but_l(prototypes(one)) == _folded_but_l(prototypes(other))
    return same_as_typed or prototypes(one.casefold()) == prototypes(other.casefold())


def _as_seen(text: str) -> str:
    """Drop the combining marks that change nothing to the eye. `text` is decomposed."""
    return _MARK_AGAIN.sub(r"\1", _HIDDEN_DOT.sub("", text)).replace("\u0237", "j")


def _marks_as_prototypes(name: str) -> str:
    """Replace the marks but not the letters, since a dot shows on a capital I and not on an l."""
    letters = unicodedata.normalize("NFD", name.replace("\u200c", "").replace("\u200d", ""))
    return "".join(char if char.isalnum() else prototypes(char) for char in letters)


def _folded_but_l(text: str) -> list[str]:
    return [prototypes(part.casefold()) for part in text.split("L")]


class _Glyph(msgspec.Struct, gc=False):
    c: str


@cache
def _table() -> dict[int, str]:
    """Map each character to its prototype: the side of a listed pair that has more partners."""
    # The package lists each pair both ways round.
    data = files("confusable_homoglyphs").joinpath("confusables.json").read_bytes()
    partners = msgspec.json.decode(data, type=dict[str, list[_Glyph]])

    def rank(glyph: str) -> tuple[int, int, int]:
        return len(partners[glyph]), len(_bare(glyph)), -ord(_bare(glyph)[0])

    return {
        ord(_bare(glyph)): _bare(others[0].c)
        for glyph, others in partners.items()
        if len(_bare(glyph)) == 1 and rank(glyph) < rank(others[0].c)
    }


def _bare(glyph: str) -> str:
    """Strip the direction marks that Unicode's file puts round a right-to-left character."""
    return glyph.strip("\u200e")
