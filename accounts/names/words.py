"""Finds contact details, abuse and claims to be staff in a name. It will miss some."""

import math
import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

from django.conf import settings
from glin_profanity.data.dictionary import dictionary

from accounts.names.look_alikes import prototypes

Problem: TypeAlias = Literal["contact_details", "abuse", "impersonation"]

_PHONE_NUMBER = re.compile(r"\d(?:[\W_]*\d){6}")
_ENDINGS = (
    "ai|app|at|biz|cc|ch|cn|co|com|de|dev|es|eu|example|fr|gg|info|io|it|link|ly|me|net|nl|online|"
    "org|ru|shop|site|to|tv|uk|us|xyz"
)
_WEB_ADDRESS = re.compile(rf"\w\.({_ENDINGS})(?![^\W\d_]|\.\w)|(\bdot ?|\w ?\. ?)(com|net|org)\b")
_CONTACT = (
    "www, http, https, call me, text me, discord, facebook, gmail, hotmail, insta, "
    "instagram, kik, onlyfans, roblox, skype, snap, snapchat, telegram, tiktok, wechat, whatsapp"
)
_STAFF = (
    "admin, administrator, administrador, blocked player, bot, former player, helpdesk, mod, "
    "moderador, moderator, official, staff, support, system, turnpost"
)
_STAFF_AT_AN_EDGE = re.compile(r"^(admin|support(?!er))|(admin|support)$")
_ABUSE = "dumb, hitler, idiot, kill yourself, kys, loser, moron, nazi, nudes, stupid"
_EVEN_INSIDE_A_WORD = "bitch, faggot, fuck, hitler, nigga, nigger, porno, whore"
_BEFORE, _AFTER = ("big", "my", "suck", "you", "your"), ("bag", "face", "head", "hole", "sucker")
_ALSO_NAMES = (
    "amador, concha, cumming, gerber, hooker, lolita, mama, mose, negro, péter, regina, rosette, "
    "semen, sharma, shota, tayyip, ülker"
)
"""Words of the lists that are let through, since many people are called so."""
_SHORTEST = {"english": 3, "french": 4, "german": 4, "spanish": 4}
"""The fewest Latin letters that count. In other lists it is six: fewer are too often a name."""
_INSIDE_FROM = {"english": 8, "chinese": 2, "japanese": 4, "korean": 3, "thai": 5}
"""The length from which a word is found inside others too."""
_DIGITS_AS_LETTERS = str.maketrans("013457", "oieast")


def problem(name: str) -> Problem | None:
    """Say what is wrong with a name. It is asked at each showing, so a new word counts at once."""
    return _problem(name, ",".join(settings.TURNPOST_BLOCKED_WORDS))


@lru_cache(maxsize=20_000)
def _problem(name: str, blocked_words: str) -> Problem | None:
    readings = list(_readings(name))
    is_address = _PHONE_NUMBER.search(name) or _WEB_ADDRESS.search(_plain(name.casefold()))
    if is_address or _vocabulary(_CONTACT).is_in(readings):
        return "contact_details"
    operators = _vocabulary(blocked_words, inside_from=5)
    if _abuse().is_in(readings) or operators._replace(shortest_run=1).is_in(readings):
        return "abuse"
    at_an_edge = any(_STAFF_AT_AN_EDGE.search(word) for words in readings for word in words)
    return "impersonation" if at_an_edge or _vocabulary(_STAFF).is_in(readings) else None


class _Vocabulary(NamedTuple):
    """Words to look for. Each is plain, with no spaces."""

    whole: frozenset[str]
    inside: frozenset[str]
    shortest_run: int = 6
    """The length from which words that are run together count, so that Ana L passes."""

    def is_in(self, readings: list[list[str]]) -> bool:
        return any(
            not self.whole.isdisjoint(_runs(words, self.shortest_run))
            or any(part in word for word in words for part in self.inside)
            for words in readings
        )


def _runs(words: list[str], shortest: int) -> Iterator[str]:
    """Yield each word, words that are run together, and letters that spell one out."""
    for start, word in enumerate(words):
        yield word
        for stop in range(start + 2, len(words) + 1):
            run = "".join(words[start:stop])
            if len(run) >= shortest or len(run) == stop - start >= 3:
                yield run


def _readings(name: str) -> Iterator[list[str]]:
    """Yield a name's words: as it is, split at its capitals, and with digits read as letters."""
    for text in {name, re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)}:
        for plain in {_plain(text.casefold()), _plain(text).casefold()}:
            yield _words(plain)
            # Not a number at the end of a word, which is usually a year or an age.
            yield _words(
                re.sub(r"\d+(?=[a-z])", lambda n: n[0].translate(_DIGITS_AS_LETTERS), plain)
            )


def _words(text: str) -> list[str]:
    groups = groupby(text, lambda char: unicodedata.category(char)[0] in "LM")
    return ["".join(chars) for is_word, chars in groups if is_word]


def _plain(text: str) -> str:
    """Read a letter that looks like a Latin one as that, and drop the accents of Latin letters."""
    if text.isascii():
        return text
    return re.sub(r"(?<=[A-Za-z])[\u0300-\u036f]+", "", re.sub(r"[^\0-\x7f]", _as_latin, text))


def _as_latin(found: re.Match[str]) -> str:
    prototype = prototypes(found[0])
    return prototype if re.match("[A-Za-z\u0300-\u036f]", prototype) else found[0]


def _entry(phrase: str) -> str:
    return "".join(_words(_plain(phrase.casefold())))


def _entries(phrases: str) -> frozenset[str]:
    return frozenset(map(_entry, phrases.split(","))) - {""}


@cache
def _vocabulary(phrases: str, *, inside_from: int = 8) -> _Vocabulary:
    whole = _entries(phrases)
    return _Vocabulary(whole, frozenset(each for each in whole if len(each) >= inside_from))


@cache
def _abuse() -> _Vocabulary:
    whole, inside = set(_entries(_ABUSE)), set(_entries(_EVEN_INSIDE_A_WORD))
    for language, phrase in _listed():
        is_latin = unicodedata.name(phrase[0], "").startswith("LATIN")
        length = sum(map(str.isalpha, phrase))
        if length < (_SHORTEST.get(language, 6) if is_latin else 2):
            continue
        whole.add(entry := _entry(phrase))
        if length >= _INSIDE_FROM.get(language, math.inf):
            inside.add(entry)
        if language == "english" and len(entry) >= 4:
            whole.update(before + entry for before in _BEFORE)
            whole.update(entry + after for after in _AFTER)
    return _Vocabulary(frozenset(whole - _entries(_ALSO_NAMES)), frozenset(inside))


def _listed() -> Iterator[tuple[str, str]]:
    """Yield each phrase of glin-profanity's lists, after its language."""
    for language in dictionary.available_languages:
        for phrase in dictionary.get_words(language):
            if re.fullmatch(r"[^\W\d][^\d$@!*&]*", phrase):  # Not those that are spelt with signs.
                yield language, phrase
