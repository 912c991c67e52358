"""Codes that people pass on, such as K7QM-2XWD: easy to read aloud, and too many to guess."""

import re
import secrets
import unicodedata

from accounts import keyed_hashes
from accounts.names import words

# No 0, 1 or L, which people mix up. No vowel, and no digit that reads as one, so it spells no word.
ALPHABET = "256789BCDFGHJKMNPQRSTVWXZ"
GROUP = 4

_RUDE_WITHOUT_VOWELS = re.compile(
    "BBW|BDSM|BTCH|CNT|CVM|CVNT|DCK|DMN|F[CKV][CK]|FGT|FK|KKK|NGG|NGR|P[S5][S5]|PRN|[S5]HT|[S5]TF"
    "|[S5]XX|TWT|WNK|WTF|XXX|69|666"
)


def new(*, groups: int = 2) -> str:
    while True:
        letters = "".join(secrets.choice(ALPHABET) for _ in range(groups * GROUP))
        code = normalize(letters)
        if not (_RUDE_WITHOUT_VOWELS.search(letters) or words.problem(code)):
            return code


def normalize(typed: str) -> str:
    """Return the stored form of a code, whatever its case, spaces or dashes."""
    code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
    return "-".join(code[start : start + GROUP] for start in range(0, len(code), GROUP))


def hashed(code: str) -> str:
    """Hash a code that signs in, for storage. The hash is keyed, since a code is short."""
    return hashes(code)[0]


def hashes(code: str) -> list[str]:
    """List each hash that a code may be stored under, since the key may have changed."""
    return keyed_hashes.under_each_key("transfer code", normalize(code))
