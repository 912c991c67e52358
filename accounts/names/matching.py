"""Usernames and addresses, which match whatever their case, Unicode form or stray spaces."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

# The last two join and part letters in Persian and Indic scripts.
PUNCTUATION = " ._-+'\u200c\u200d"

# Unicode counts these as letters or marks, but they draw nothing: two names would look the same.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
# Folding would change these, but straße.example and strasse.example have different owners.
_DISTINCT_IN_A_DOMAIN = re.compile("[ßς\u200c\u200d]")


def tidy(text: str) -> str:
    """Return the form that is stored and shown."""
    # Phones type a curly apostrophe for a straight one.
    return " ".join(unicodedata.normalize("NFKC", text).replace("\u2019", "'").split())


def match_key(text: str) -> str:
    """Return the form that is compared."""
    name, _, domain = tidy(text).rpartition("@")
    if name and _DISTINCT_IN_A_DOMAIN.search(domain):
        letters = (c if _DISTINCT_IN_A_DOMAIN.match(c) else _fold(c) for c in domain)
        return f"{_fold(name)}@{''.join(letters)}"
    return _fold(text)


def _fold(text: str) -> str:
    return tidy(re.sub("[\u200c\u200d]", "", tidy(text).casefold()))


def validate_username(name: str) -> None:
    allowed = all(unicodedata.category(char)[0] in "LMN" or char in PUNCTUATION for char in name)
    if not allowed or _INVISIBLE.search(name) or not any(char.isalnum() for char in name):
        raise ValidationError(
            _(
                "A username is made of letters or digits, with any of . _ - + ' and spaces. "
                "It has no @."
            ),
            code="invalid",
        )


def avatar_key(text: str) -> str:
    """Return the form in which avatars are compared. Keyboards add a mark to some emoji."""
    return match_key(_INVISIBLE.sub("", text))
