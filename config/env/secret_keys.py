"""Reads the key that signs links, codes and sessions, and the keys that it replaced."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from config.env.values import between_commas

SHORTEST = 32
FEWEST_DIFFERENT = 8
_STRONG = f"{SHORTEST} or more random characters, as from `openssl rand -hex 32`"


def current(text: str, *, kept_in: Path) -> str:
    if text and not _is_strong(text):
        raise ValueError(f"it could be guessed; unset it, or give {_STRONG}")
    if not _is_strong(key := text or _read_or_generate(kept_in)):
        raise ValueError(f"it is unset, and {kept_in} does not hold {_STRONG}")
    return key


def earlier(text: str) -> list[str]:
    keys = between_commas(text)
    if not all(map(_is_strong, keys)):
        raise ValueError(f"expected keys between commas, each of {SHORTEST} or more characters")
    return keys


def _is_strong(key: str) -> bool:
    return len(key) >= SHORTEST and len(set(key)) >= FEWEST_DIFFERENT


def _read_or_generate(file: Path) -> str:
    if not file.exists():
        # Linked into place whole, so that processes which start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, file)
    return file.read_text().strip()
