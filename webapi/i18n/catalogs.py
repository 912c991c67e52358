"""Checks and compiles translations, so that nobody needs gettext's programs."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from gettext import NullTranslations, c2py
from pathlib import Path
from string import Formatter
from typing import NamedTuple

from babel import Locale, UnknownLocaleError
from babel.dates import format_datetime
from babel.messages.plurals import get_plural
from polib import POEntry, POFile

from webapi.i18n import language_tags, po_files

DATE_PATTERN = "date pattern"
"""The context of a text that is a Unicode date pattern, such as `d MMMM`."""


class PluralRule(NamedTuple):
    header: str
    forms: int
    choose: Callable[[int], int]


class Compiled(NullTranslations):
    """One file's translations, in the shape that Django merges.

    What is blank or fuzzy is left out, down to one form of a plural, so an earlier file's shows.
    """

    def __init__(self, file: POFile, rule: PluralRule) -> None:
        super().__init__()
        self.plural = rule.choose
        self._catalog = {
            (entry.msgid_with_context, form)
            if entry.msgid_plural
            else entry.msgid_with_context: text
            for entry, form, text in _in_use(file)
        }
        self.texts = {text for text in self._catalog if isinstance(text, str)}
        """The English of each text that it translates, but for plurals."""


def language_of(path: Path) -> str:
    """Return the language of `de.po`, or of Django's `de/LC_MESSAGES/django.po`."""
    name = path.parents[1].name if path.match("*/LC_MESSAGES/django.po") else path.stem
    return language_tags.tidy(name) or ""


def locale_of(path: Path) -> Locale:
    try:
        return Locale.parse(language_of(path), sep="-")
    except (ValueError, UnknownLocaleError):
        raise ValueError(f"{path} must be named after a language, as in pt-BR.po") from None


def compiled(path: Path) -> Compiled:
    """Compile a file, or raise a `ValueError` that names it and its first mistake."""
    file = po_files.read(path)
    for mistake in mistakes(path, file):
        raise ValueError(f"in {path}, {mistake}")
    return Compiled(file, plural_rule(path, file))


def plural_rule(path: Path, file: POFile) -> PluralRule:
    """Return the header's rule, tried out. For none, or a template's, return the usual one."""
    given = {name.lower(): value for name, value in file.metadata.items()}.get("plural-forms")
    usual = get_plural(locale_of(path)).plural_forms
    header = given if given and "EXPRESSION" not in given else usual
    if found := re.fullmatch(r"nplurals\s*=\s*([1-9])\s*;\s*plural\s*=([^;]+)[;\s]*", header):
        with suppress(ValueError, SyntaxError, ZeroDivisionError):
            rule = PluralRule(header, int(found[1]), c2py(" ".join(found[2].split())))
            if all(0 <= rule.choose(count) < rule.forms for count in (*range(1001), 10**6)):
                return rule
    raise ValueError(
        f"in {path}, Plural-Forms must choose one of its forms for every number, "
        f"and {header!r} does not. The usual rule is {usual!r}"
    )


def forms(entry: POEntry) -> dict[int, str]:
    """Return a text's translations by number: one, or one for each plural form."""
    return entry.msgstr_plural or {0: entry.msgstr}


def mistakes(path: Path, file: POFile) -> Iterator[str]:
    """Describe each translation that would fail, or say something else, when it is filled in."""
    locale, rule = locale_of(path), plural_rule(path, file)
    seen: dict[tuple[str, int], str] = {}
    for entry, form, text in _in_use(file):
        if (first := seen.setdefault((entry.msgid_with_context, form), text)) != text:
            yield f"{text!r} and {first!r} translate the same text. Remove one"
        elif form >= (most := rule.forms if entry.msgid_plural else 1):
            yield f"{text!r} is one form too many: its text has {most}"
        elif mistake := _mistake(entry, text, locale):
            yield f"{text!r} {mistake}"


def _in_use(file: POFile) -> Iterator[tuple[POEntry, int, str]]:
    for entry in file:
        if entry.msgid and not entry.obsolete and not entry.fuzzy:
            yield from ((entry, form, text) for form, text in forms(entry).items() if text)


def _mistake(entry: POEntry, translation: str, locale: Locale) -> str | None:
    try:
        if entry.msgctxt == DATE_PATTERN:
            format_datetime(datetime.now(UTC), translation, locale=locale)
        wanted = _placeholders(entry.msgid_plural or entry.msgid)
        found = _placeholders(translation)
    except (ValueError, KeyError) as error:
        return f"cannot be read: {error}"
    # A plural form that stands for one number alone may spell it out.
    if found == wanted or (entry.msgid_plural and found == wanted - {"{count}"}):
        return None
    return f"must have these placeholders: {', '.join(sorted(wanted)) or 'none'}"


def _placeholders(text: str) -> set[str]:
    """Return a text's placeholders. A noun's forms count as one, as a translator may use any."""
    found = (
        "".join(filter(None, field))
        for _, *field in Formatter().parse(text)
        if field[0] is not None
    )
    return {"{" + re.sub(r"\.(a|the|name)$", ".name", field) + "}" for field in found}
