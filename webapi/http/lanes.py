"""Lanes: changes that would only wait for each other, and so run one at a time in each worker."""

from typing import NamedTuple

from django.utils.translation import gettext_noop

from webapi.problems import BUSY_DATABASE, BUSY_MATCH

LONGEST_WAIT = 8
"""Seconds in the queue. It leaves time to find the database silent, and still answer within 15."""


class Lane(NamedTuple):
    key: str
    refusal: str
    """The text of the 503 for a request that has waited `seconds` behind others of its lane."""
    seconds: float = LONGEST_WAIT
    by_part: str = ""
    """The name of a UUID in the path, if each such id has a lane of its own."""
    by_token: bool = False
    joins_sqlite: bool = False
    """Whether it gives way to `SQLITE_WRITES`, as suits work that is mostly one transaction."""


SQLITE_WRITES = Lane("database", BUSY_DATABASE)
CALLER = Lane(
    "token",
    gettext_noop("Your earlier requests are still running."),
    by_token=True,
    joins_sqlite=True,
)
LONG_CHANGES = CALLER._replace(joins_sqlite=False)
"""Changes that take seconds, in many short transactions with room for others between them."""
MATCH = Lane("match", BUSY_MATCH, seconds=2, by_part="id", joins_sqlite=True)
QUICK_MATCH = Lane(
    "quick match",
    gettext_noop("Too many people are looking for a match. Try again shortly."),
    joins_sqlite=True,
)
PASSWORDS = Lane("passwords", gettext_noop("Too many people are signing in. Try again shortly."))
# A provider whose keys are slow to come then holds one thread, and no other sign-in.
APPLE, GOOGLE = PASSWORDS._replace(key="apple"), PASSWORDS._replace(key="google")
# These check a password too, but can take seconds more, which sign-ins must not wait for.
DELETIONS = Lane(
    "deletions", gettext_noop("Too many accounts are being deleted. Try again shortly.")
)
