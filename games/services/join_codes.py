"""Join codes, such as K7QM-2XWD: easy to read aloud, and too many to guess."""

import secrets
import unicodedata

from games.models import Match

# No 0, O, 1, I or L, which people mix up.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
LENGTH = 8


def unused() -> str:
    while True:
        code = normalize("".join(secrets.choice(ALPHABET) for _ in range(LENGTH)))
        if not Match.objects.filter(join_code=code).exists():
            return code


def normalize(typed: str) -> str:
    """The stored form of a code, whatever its case, spaces or dashes."""
    code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
    return f"{code[: LENGTH // 2]}-{code[LENGTH // 2 :]}"
