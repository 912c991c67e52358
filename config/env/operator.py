"""Reads who runs this server, as its players see it."""

import re
from importlib.metadata import entry_points
from pathlib import Path

from accounts.notifications.mail_addresses import with_ascii_domain
from config.env.environment import Environment
from config.env.values import checked_url
from webapi.site.operator import Operator

LONGEST_NAME = 60


def read(env: Environment) -> Operator:
    return Operator(
        name=env.get("TURNPOST_NAME", _name, "Turnpost"),
        support_email=env.get("TURNPOST_SUPPORT_EMAIL", _address),
        terms_url=env.get("TURNPOST_TERMS_URL", _page),
        privacy_url=env.get("TURNPOST_PRIVACY_URL", _page),
    )


def template_folders(text: str) -> list[Path]:
    if text and not Path(text).expanduser().is_dir():
        raise ValueError(f"there is no folder {text}")
    return [Path(text).expanduser().resolve()] if text else []


def _name(text: str) -> str:
    if len(name := " ".join(text.split())) > LONGEST_NAME:
        raise ValueError(f"expected at most {LONGEST_NAME} characters")
    return name


def _address(text: str) -> str | None:
    if not (address := text.removeprefix("mailto:")):
        return None
    if not re.fullmatch(r"[\w.+'-]+@[^\s@<>,;]+", address) or not address.split("@")[0].isascii():
        raise ValueError("expected an address alone, as in help@example.com")
    return with_ascii_domain(address)


def _page(text: str) -> str | None:
    return checked_url(text, ("http", "https"), "https://example.com/page") or None


def apps() -> list[str]:
    """Name the packages of the operator's own apps."""
    return sorted({each.module for each in entry_points(group="turnpost.apps")})
