"""Which requests would only wait for each other, and so are run one at a time."""

import re
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.utils.translation import gettext_noop

from webapi.problems import BUSY_DATABASE, BUSY_MATCH

LONGEST_WAIT = 8
"""In seconds. It leaves time to find the database silent, and still answer within 15."""

_CHECKS_A_PASSWORD = re.compile(
    r"/api/v1/auth/(register|login|upgrade|reset_password|change_password|transfer_code)/?"
    r"|/api/v1/auth/verify_email/?|/api/v1/me/(identities|family)/.+"
    r"|/api/v1/me/children(/[^/]+/(token|pairing_code|grow_up))?/?"
    r"|/account/(reset|verify)/.+|/admin/(login|password_change|accounts/user/(add|.+/password))/"
)
_DELETES = re.compile(r"DELETE /api/v1/me(/children/[^/]+)?/?|POST /account/delete/?")
_VACATION = re.compile(r"/api/v1/me(/children/[^/]+)?/vacation")
_PROVIDER = re.compile(r"/api/v1/auth/(apple|google)/?")
_IS_SQLITE = settings.DATABASES["default"]["ENGINE"] == "config.database.sqlite"
_MATCH = re.compile(r"/api/v1/matches/([^/]+)")


class Lane(NamedTuple):
    key: str
    refusal: str
    """For a request that has waited `seconds` behind others of its lane."""
    seconds: float = LONGEST_WAIT


PASSWORDS = Lane("passwords", gettext_noop("Too many people are signing in. Try again shortly."))
# These check a password too, but can take seconds more, which sign-ins must not wait for.
DELETIONS = Lane(
    "deletions", gettext_noop("Too many accounts are being deleted. Try again shortly.")
)
_QUICK_MATCH = Lane(
    "quick match", gettext_noop("Too many people are looking for a match. Try again shortly.")
)
_SQLITE_WRITES = Lane("database", BUSY_DATABASE)


def is_read(method: str) -> bool:
    return method in ("GET", "HEAD", "OPTIONS")


def match_in(path: str) -> UUID | None:
    """The match that a WSGI path is about, in any spelling that its routes take."""
    found = _MATCH.match(path)
    try:
        return UUID(found[1].encode("latin-1").decode()) if found else None
    except ValueError:
        return None


def lane_of(method: str, path: str, authorization: str | None) -> Lane | None:
    if is_read(method):
        return None
    if _CHECKS_A_PASSWORD.fullmatch(path) or (method, path.rstrip("/")) == ("PATCH", "/api/v1/me"):
        return PASSWORDS
    if _DELETES.fullmatch(f"{method} {path}"):
        return DELETIONS
    # A provider whose keys are slow to come then holds one thread, and no other sign-in.
    if provider := _PROVIDER.fullmatch(path):
        return PASSWORDS._replace(key=provider[1])
    # A vacation can take seconds, in many short transactions with room for others between them.
    if _IS_SQLITE and path.startswith("/api/") and not _VACATION.match(path):
        return _SQLITE_WRITES
    if path.startswith("/api/v1/matches/quick"):
        return _QUICK_MATCH
    if match := match_in(path):
        return Lane(match.hex, BUSY_MATCH, seconds=2)
    if authorization:
        return Lane(
            f"token {authorization}", gettext_noop("Your earlier requests are still running.")
        )
    return None
