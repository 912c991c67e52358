"""Reads who runs this server, as its players see it."""

import re
from importlib.metadata import entry_points
from pathlib import Path

from accounts.names.matching import avatar_key, tidy
from accounts.notifications.mail_addresses import with_ascii_domain
from config.env.environment import Environment
from config.env.values import between_commas, checked_url, client_version, pairs
from webapi.site.operator import ClientVersions, Operator

LONGEST_NAME = 60
LONGEST_AVATAR = 200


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


def avatars(text: str) -> list[str]:
    listed = [tidy(each) for each in between_commas(text)]
    if any(len(each) > LONGEST_AVATAR for each in listed):
        raise ValueError(f"expected avatars between commas, of at most {LONGEST_AVATAR} characters")
    if len({avatar_key(each) for each in listed}) < len(listed):
        raise ValueError("it lists an avatar twice")
    return listed


def client_versions(text: str) -> dict[str, str]:
    """Read `platform=version` pairs."""
    platforms, found = ClientVersions.__struct_fields__, {}
    for platform, version in pairs(text):
        if platform not in platforms or platform in found or not version:
            raise ValueError(f"expected one version for any of {', '.join(platforms)}: ios=1.4.0")
        found[platform] = client_version(version)
    return found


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
