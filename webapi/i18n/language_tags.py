"""Language tags: the ways that platforms spell them, and which is nearest to which."""

import re
from functools import lru_cache
from typing import NamedTuple

from babel.core import get_global

_TAG = re.compile(r"[a-z]{2,3}(-[a-z0-9]{1,8})*")
_SCRIPT_MODIFIERS = {"latin": "latn", "cyrillic": "cyrl"}
# Unicode's aliases keep these apart, but what is written as Norwegian is Bokmål.
_ALIASES = {"no": "nb", "nor": "nb"}


class Tag(NamedTuple):
    """A tag's parts, with the language's present code, and its usual script if none was given."""

    language: str
    script: str
    region: str
    variant: str


def tidy(text: str) -> str | None:
    """Spell a tag as BCP 47 does, in lower case, or give None if it is no tag.

    Java's `sr_RS_#Latn` and POSIX's `sr_RS.UTF-8@latin` both give `sr-latn-rs`.
    """
    text, _, modifier = text.strip().lower().replace("_", "-").partition("@")
    text, _, of_java = text.partition("#")
    language, *rest = re.sub(r"\.(utf|iso)[-0-9]*$", "", text).split("-")
    script = _SCRIPT_MODIFIERS.get(modifier) or _first("[a-z]{4}", of_java.split("-")[:1])
    variant = "" if script else _first("[a-z]{5,8}", [modifier])
    tag = "-".join([language, *filter(None, [script, *rest, variant])])
    return tag if _TAG.fullmatch(tag) and language != "und" else None


@lru_cache(maxsize=1000)
def nearest(text: str, offered: tuple[str, ...]) -> str | None:
    """Choose the tag on offer that suits this reader best, if any is of their language."""
    if not (tag := tidy(text)) or tag in offered:
        return tag
    wanted = _parse(tag)
    related = [code for code in offered if _parse(code).language == wanted.language]
    return min(related, key=lambda code: _distance(wanted, _parse(code)), default=None)


def covers(wide: str, narrow: str) -> bool:
    """Say whether one tag's texts suit another: `de` covers `de-at`, but `zh` not `zh-tw`."""
    pairs = zip(_parse(wide), _parse(narrow), strict=True)
    return bool(wide) and all(ours in ("", theirs) for ours, theirs in pairs)


def narrowness(tag: str) -> int:
    """Return a key that sorts a tag after those that cover it."""
    return sum(map(bool, _parse(tag)))


def _distance(wanted: Tag, offer: Tag) -> tuple[bool, int, bool]:
    # Mexico reads Latin America's Spanish, and Angola reads Portugal's Portuguese.
    parent = get_global("parent_exceptions").get(f"{wanted.language}_{wanted.region.upper()}", "")
    usual = _likely(wanted.language, wanted.script.title())[2]
    regions = [wanted.region, parent.partition("_")[2].lower(), "", usual, offer.region]
    return (
        offer.script != wanted.script,
        regions.index(offer.region),
        offer.variant != wanted.variant,
    )


def _parse(tag: str) -> Tag:
    # A subtag of one letter starts an extension, which says nothing of the language.
    given, *rest = re.split("-[a-z0-9](?:-|$)", tag)[0].split("-")
    alias = _ALIASES.get(given) or get_global("language_aliases").get(given, given)
    language, *implied = alias.lower().split("_")
    rest += implied
    region = _first("[a-z]{2}|[0-9]{3}", rest)
    script = _first("[a-z]{4}", rest) or _likely(language, region.upper())[1]
    return Tag(language, script, region, _first("[a-z0-9]{5,8}|[0-9][a-z0-9]{3}", rest))


def _likely(language: str, subtag: str) -> list[str]:
    """Guess the language, script and region as Unicode does: `zh` with `TW` is in `hant`."""
    likely = get_global("likely_subtags")
    full: str = likely.get(f"{language}_{subtag}") or likely.get(language, "__")
    return full.lower().split("_")


def _first(pattern: str, subtags: list[str]) -> str:
    return next((subtag for subtag in subtags if re.fullmatch(pattern, subtag)), "")
