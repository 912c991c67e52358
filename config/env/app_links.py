"""Reads the settings of the operator's mobile app: how a link opens it, and where to get it."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from config.env.environment import Environment
from config.env.values import between_commas, checked_url, link_template


class App(NamedTuple):
    apple_ids: list[str]
    android_package: str
    android_fingerprints: list[str]
    app_store_url: str
    play_store_url: str
    join_link: str


def read(env: Environment) -> App:
    store_url = partial(
        checked_url, schemes=("https",), example="the https address of the app's page"
    )
    app = App(
        env.get("TURNPOST_APPLE_APP_IDS", _each(_apple_id)),
        env.get("TURNPOST_ANDROID_PACKAGE", _package),
        env.get("TURNPOST_ANDROID_FINGERPRINTS", _each(_fingerprint)),
        env.get("TURNPOST_APP_STORE_URL", store_url),
        env.get("TURNPOST_PLAY_STORE_URL", store_url),
        env.get("TURNPOST_APP_JOIN_LINK", link_template("{code}")),
    )
    if bool(app.android_package) != bool(app.android_fingerprints):
        raise SystemExit("Bad TURNPOST_ANDROID_PACKAGE: set it with TURNPOST_ANDROID_FINGERPRINTS")
    return app


def _each(parse: Callable[[str], str]) -> Callable[[str], list[str]]:
    return lambda text: [parse(each) for each in between_commas(text)]


def _apple_id(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9]{10}\.[A-Za-z0-9.-]+", text):
        raise ValueError("expected a team id and a bundle id, as in ABCDE12345.com.example.app")
    return text[:10].upper() + text[10:]


def _package(text: str) -> str:
    if text and not re.fullmatch(r"[A-Za-z]\w*(\.[A-Za-z]\w*)+", text, re.ASCII):
        raise ValueError("expected an application id, as in com.example.app")
    return text


def _fingerprint(text: str) -> str:
    """Spell a fingerprint as Android needs it, with the capitals and colons `apksigner` omits."""
    digits = re.sub(r"^SHA-?256|[\s:]", "", text.upper())
    if not re.fullmatch(r"[0-9A-F]{64}", digits):
        raise ValueError("expected SHA-256 fingerprints between commas, each of 64 hex digits")
    return bytes.fromhex(digits).hex(":").upper()
