"""Reads the environment, and stops the start with one line if a variable is wrong."""

import codecs
import difflib
import io
import logging
import os
import re
from collections.abc import Callable
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import TypeVar, cast
from urllib.parse import urlsplit

from django.http.request import split_domain_port
from dotenv import dotenv_values

T = TypeVar("T")
N = TypeVar("N", int, float)

PREFIX = "TURNPOST_"


class Environment:
    """The process's variables, over those of a `.env` file. An empty one counts as unset."""

    def __init__(self, env_file: Path) -> None:
        self._values = _read_env_file(env_file) | dict(os.environ)
        self._known: set[str] = set()

    def get(self, name: str, parse: Callable[[str], T], default: str = "") -> T:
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
        """Each variable that seems meant for us but was not read, with the nearest that was."""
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
        raw = path.read_bytes()
        # Windows PowerShell writes UTF-16.
        wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = raw.decode("utf-16" if wide else "utf-8-sig")
    except (UnicodeError, OSError) as error:
        raise SystemExit(f"Bad {path}: it cannot be read as UTF-8 text ({error})") from None
    # The library only logs a line that it cannot read, and counts from the blank ones before it.
    logging.getLogger("dotenv").addHandler(warnings := BufferingHandler(capacity=10**6))
    values = dotenv_values(stream=io.StringIO(text, newline=None), interpolate=False)
    logging.getLogger("dotenv").removeHandler(warnings)
    starts = [cast(tuple[int], record.args)[0] for record in warnings.buffer]
    for number, line in enumerate(map(str.strip, io.StringIO(text, newline=None)), start=1):
        is_bare_name = (
            values.get(line.removeprefix("export ").partition("#")[0].strip(), "") is None
        )
        if line and (is_bare_name or (starts and number >= starts[0])):
            raise SystemExit(f"Bad {path}: line {number} is not NAME=value")
    return {name.upper(): value or "" for name, value in values.items()}


def number(kind: type[N], least: float, most: float) -> Callable[[str], N]:
    def parse(text: str) -> N:
        try:
            if least <= (value := kind(text)) <= most:
                return value
        except ValueError:
            pass
        what = "a whole number" if kind is int else "a number"
        raise ValueError(f"expected {what} from {least} to {most}")

    return parse


def switch(text: str) -> bool:
    if text.lower() in ("on", "true", "yes", "1"):
        return True
    if text.lower() in ("off", "false", "no", "0"):
        return False
    raise ValueError("expected on or off")


def one_of(*choices: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.lower() not in choices:
            raise ValueError(f"expected one of {', '.join(choices)}")
        return text.lower()

    return parse


def short_text(text: str) -> str:
    if len(text) > 100:
        raise ValueError("expected at most 100 characters")
    return text


def between_commas(text: str) -> list[str]:
    return [each.strip() for each in text.split(",") if each.strip()]


def log_level(text: str) -> str:
    if text.lower() not in ("info", "warning"):
        raise ValueError("expected info or warning")
    return text.upper()


def host_names(text: str) -> list[str]:
    names = text.lower().replace(",", " ").split()
    if not all(re.fullmatch(r"\*|[a-z0-9._-]+|\[[0-9a-f:.]+\]", name) for name in names):
        raise ValueError("expected host names between commas, as in example.com,.example.org")
    return names


def client_version(text: str) -> str:
    version = text.lower().removeprefix("v")
    if text and not re.fullmatch(r"[0-9]+(\.[0-9]+){0,3}", version):
        raise ValueError("expected numbers between dots, as in 1.4.0")
    return version


def folder(text: str) -> Path:
    path = Path(text).expanduser().resolve()
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not os.access(path, os.W_OK):
        raise ValueError(f"{path} is not writable")
    return path


def public_url(text: str) -> str:
    url = checked_url(text, ("http", "https"), "https://games.example.com").rstrip("/")
    if url and (not split_domain_port(urlsplit(url).netloc)[0] or urlsplit(url).path):
        raise ValueError("expected a host and no path, as in https://games.example.com")
    return url


def origins(text: str) -> list[str]:
    """As a browser sends them: in lower case, with no slash and no default port."""
    found = [each.rstrip("/") for each in text.lower().replace(",", " ").split()]
    origin = r"[a-z][a-z0-9+.-]*://([a-z0-9._-]+|\[[0-9a-f:.]+\])(:[0-9]{1,5})?"
    if not all(re.fullmatch(origin, each) for each in found):
        raise ValueError("expected origins between commas, with no path, as in https://example.com")
    return [re.sub(r"^(http://.+):80$|^(https://.+):443$", r"\1\2", each) for each in found]


def checked_url(text: str, schemes: tuple[str, ...], example: str) -> str:
    if not text:
        return ""
    scheme, separator, rest = text.partition("://")
    try:
        urlsplit(text).port  # noqa: B018  (reading the port is what checks it)
    except ValueError:
        raise ValueError(f"its host or port is wrong; expected {example}") from None
    if not separator or scheme.lower() not in schemes:
        raise ValueError(f"expected {example}")
    return f"{scheme.lower()}://{rest}"
