"""A game's own words, in the reader's language."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.utils.translation import gettext, ngettext

from games.engine.contract import Game
from games.engine.language import Translator
from games.rules import all_games
from webapi.i18n import languages

TRANSLATOR = Translator(gettext, ngettext, languages.listed)


def name_of(slug: str) -> str:
    game = all_games().get(slug)
    return gettext(game.name) if game else slug


def of(game: Game[Any, Any]) -> AbstractContextManager[object]:
    """Switch to English if the game lacks the reader's language, so that no sentence mixes two."""
    if languages.current() == languages.ENGLISH or languages.translates(game.name):
        return nullcontext()
    return languages.override(languages.ENGLISH)
