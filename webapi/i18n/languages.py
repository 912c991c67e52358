"""The reader's language: choosing it, and making it the one that Django's `gettext` uses."""

import gettext
from collections.abc import Iterable
from datetime import datetime
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

from babel import Locale
from babel.dates import format_datetime
from babel.lists import format_list
from django import conf
from django.apps import apps
from django.conf import settings
from django.utils import translation
from django.utils.translation import pgettext, to_locale, trans_real

from webapi.http import accepting
from webapi.i18n import language_tags

ENGLISH = "en"


def find(tag: str) -> str | None:
    """Return the nearest language on offer: `de-AT` finds `de`, and `pt` finds `pt-br`."""
    return language_tags.nearest(tag, tuple(settings.TURNPOST_CATALOGS))


def from_header(accept_language: str) -> str:
    return asked_for(accept_language) or ENGLISH


def asked_for(accept_language: str) -> str | None:
    """Return the best language on offer, or else English, or None if the header names none."""
    return _asked_for(accept_language[: accepting.LONGEST], tuple(settings.TURNPOST_CATALOGS))


@lru_cache(maxsize=1000)
def _asked_for(accept_language: str, offered: tuple[str, ...]) -> str | None:
    if not (tags := list(filter(language_tags.tidy, accepting.ranked(accept_language)))):
        return None
    return next(filter(None, (language_tags.nearest(tag, offered) for tag in tags)), ENGLISH)


def current() -> str:
    return translation.get_language() or ENGLISH


def activate(code: str) -> None:
    """Switch language until the enclosing `override` ends. Each request is inside one."""
    translation.activate(_loaded(code))


def override(code: str) -> translation.override:
    return translation.override(_loaded(code))


def translates(text: str) -> bool:
    """Say whether the active language has this text, even if it leaves it as it is."""
    return any(text in catalog.texts for catalog in settings.TURNPOST_CATALOGS.get(current(), ()))


def translations() -> dict[str, str]:
    """Return our texts that differ in the active language, by their English, but for plurals."""
    catalogs = chain.from_iterable(settings.TURNPOST_CATALOGS.values())
    texts = sorted({text for catalog in catalogs for text in catalog.texts})
    return {text: words for text in texts if (words := translation.gettext(text)) != text}


def listed(things: Iterable[str], *, last: str = " and ", between: str = ", ") -> str:
    """Join things as the active language does. The separators are for English alone."""
    if current().partition("-")[0] != ENGLISH:
        return format_list(list(things), locale=_locale(current()))
    *first, final = list(things) or [""]
    return between.join(first) + last + final if first else final


def day(moment: datetime) -> str:
    return _formatted(moment, pgettext("date pattern", "dd MMMM"))


def day_and_time(moment: datetime) -> str:
    return _formatted(moment, pgettext("date pattern", "dd MMMM, HH:mm")) + f" {moment:%Z}"


def weekday_and_time(moment: datetime) -> str:
    return _formatted(moment, pgettext("date pattern", "EEEE dd MMMM, HH:mm")) + f" {moment:%Z}"


def _formatted(moment: datetime, pattern: str) -> str:
    return format_datetime(moment, pattern, locale=_locale(current()))


@cache
def _locale(code: str) -> Locale:
    return Locale.parse(code, sep="-")


@cache
def _loaded(code: str) -> str:
    """Add our catalogues to Django's, which has the words of forms and of password rules."""
    # `merge` is private. The public `LOCALE_PATHS` reads only .mo files, which each start would
    # have to write. It also takes `zh` for `zh-tw`, and loses a plural with a blank form.
    if code != ENGLISH:
        _loaded(ENGLISH)  # A missing text falls back to English, as the operator has worded it.
    for catalog in (*_djangos_by_another_name(code), *settings.TURNPOST_CATALOGS[code]):
        trans_real.translation(code).merge(catalog)
    return code


def _djangos_by_another_name(code: str) -> list[gettext.NullTranslations]:
    """Load Django's catalogues where it would miss them: `zh-hant` for `zh-tw`, `nb` for `no`."""
    name = language_tags.nearest(code, tuple(dict(settings.LANGUAGES)))
    if not name or name in (code, code.partition("-")[0]):
        return []
    folders = [Path(conf.__file__).parent, *(Path(app.path) for app in apps.get_app_configs())]
    return [
        gettext.translation("django", folder / "locale", [to_locale(name)], fallback=True)
        for folder in folders
    ]
