"""Parsers for the kinds of value that settings have. Each raises `ValueError` for a bad one.

django-environ's would misread a typo in silence: `ture` as off, and `5m` or `1e3` as 5 or 13.
"""

import os
import re
from collections.abc import Callable, Iterable
from configparser import ConfigParser
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

from django.http.request import split_domain_port

N = TypeVar("N", int, float)
Parsers = dict[str, Callable[[str], Any]]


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
    if text.lower() not in ConfigParser.BOOLEAN_STATES:
        raise ValueError("expected on or off")
    return ConfigParser.BOOLEAN_STATES[text.lower()]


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


def pairs(text: str) -> list[tuple[str, str]]:
    """Read `name=value` pairs between commas or spaces, in lower case."""
    items = re.sub(r"\s*=\s*", "=", text.lower()).replace(",", " ").split()
    return [item.partition("=")[::2] for item in items]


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


def writable_folder(text: str) -> Path:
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
    """Spell origins as a browser does: in lower case, with no slash and no default port."""
    found = [each.rstrip("/") for each in text.lower().replace(",", " ").split()]
    origin = r"[a-z][a-z0-9+.-]*://([a-z0-9._-]+|\[[0-9a-f:.]+\])(:[0-9]{1,5})?"
    if not all(re.fullmatch(origin, each) for each in found):
        raise ValueError("expected origins between commas, with no path, as in https://example.com")
    return [re.sub(r"^(http://.+):80$|^(https://.+):443$", r"\1\2", each) for each in found]


def checked_url(text: str, schemes: tuple[str, ...], example: str) -> str:
    """Check a URL's scheme and port, and return it with the scheme in lower case."""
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


def url_options(pairs: Iterable[tuple[str, str]], parsers: Parsers) -> dict[str, Any]:
    """Read each option of a URL's query with its parser. One that has none is left as text."""
    options: dict[str, Any] = {}
    for typed_name, text in pairs:
        name = typed_name.strip().lower()
        try:
            value = parsers.get(name, str)(text if "password" in name else text.strip())
        except ValueError as error:
            raise ValueError(f"{error} for {name}") from None
        if options.setdefault(name, value) != value and name in parsers:
            raise ValueError(f"it has two values for {name}")
    return options


def link_template(blank: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        is_url = re.fullmatch(r"([a-zA-Z][a-zA-Z0-9+.-]*:|/)[!-~]+", text)
        if text and not (is_url and set(re.findall(r"{[^}]*}", text)) == {blank}):
            raise ValueError(f"expected a URL with {blank} in it, as in myapp://open/{blank}")
        return text

    return parse


def named_limits(text: str) -> dict[str, int]:
    """Read `name=number` pairs. The names are checked once the subjects have loaded."""
    limits = {}
    for name, number in pairs(text):
        if not re.fullmatch(r"[1-9][0-9]{0,8}", number):
            raise ValueError("expected name=number, with a whole number from 1 to 999999999")
        limits[name] = int(number)
    return limits


def sentry_dsn(text: str) -> str:
    if not text:
        return ""
    try:
        from sentry_sdk.utils import Dsn
    except ImportError:
        raise ValueError("it needs the extra: pip install 'turnpost[sentry]'") from None
    try:
        Dsn(text)
    except ValueError:
        raise ValueError("expected https://key@host/project, as Sentry gives it") from None
    return text
