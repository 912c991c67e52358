"""Reads the environment, and stops the start with one line if a variable is wrong."""

import difflib
import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from dotenv.parser import parse_stream

T = TypeVar("T")

PREFIX = "TURNPOST_"


class Environment:
    """The process's variables, over those of a `.env` file. An empty one counts as unset."""

    def __init__(self, env_file: Path) -> None:
        self._values = _read_env_file(env_file) | dict(os.environ)
        self._known: set[str] = set()

    def get(self, name: str, parse: Callable[[str], T], default: str = "") -> T:
        """Parse a variable, or the default if it is unset."""
        self._known.add(name)
        try:
            return parse(self._values.get(name, "").strip() or default)
        except (ValueError, OSError) as error:
            # The value is left out of the message, since it may hold a password.
            raise SystemExit(f"Bad {name}: {error}") from None

    def allow(self, *names: str) -> None:
        """Count these variables as known, even if nothing reads them in this process."""
        self._known.update(names)

    def misspelt(self) -> dict[str, str]:
        """Map each unread variable that seems meant for us to the nearest name that was read."""
        # The shared prefix would make any two names look alike.
        known = {name.removeprefix(PREFIX): name for name in self._known}
        found = {}
        for name in sorted(self._values.keys() - self._known):
            if name.upper().startswith(PREFIX):
                rest = name.upper().removeprefix(PREFIX)
                found[name] = known[difflib.get_close_matches(rest, known, n=1, cutoff=0)[0]]
            elif close := difflib.get_close_matches(name, self._known, n=1, cutoff=0.9):
                found[name] = close[0]
        return {name: nearest for name, nearest in found.items() if self._values[name].strip()}


def _read_env_file(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    try:
        with path.open(encoding="utf-8-sig") as file:
            entries = list(parse_stream(file))
    except (UnicodeError, OSError) as error:
        raise SystemExit(f"Bad {path}: it cannot be read as UTF-8 text ({error})") from None
    for name, value, (text, first_line), is_bad in entries:
        if is_bad or (name and value is None):
            # An entry starts with the blank lines before it.
            line = first_line + text.removesuffix(text.lstrip()).count("\n")
            raise SystemExit(f"Bad {path}: line {line} is not NAME=value")
    return {entry.key.upper(): entry.value or "" for entry in entries if entry.key}
