"""Ranks requests by what earlier ones proved of their token, never by what one claims."""

import threading
from collections import OrderedDict
from collections.abc import Mapping
from enum import IntEnum
from uuid import UUID

from accounts.devices import authentication
from config.server import lookup
from config.server.adapter import Environ
from webapi.problems import Unauthenticated

MOST_TOKENS = 20_000
MOST_WATCHED = 20
"""How many matches are remembered for each token."""


class Rank(IntEnum):
    """A request's priority. The lowest number goes first."""

    CHANGE = 0
    """A change by a token that has been found good."""
    ORDINARY = 1
    WATCHING = 2
    """A read of a match in which the caller has been found to have no part."""


class Callers:
    """The tokens that this worker has lately accepted, and the matches that each only watches."""

    def __init__(self) -> None:
        self._watched: OrderedDict[str, tuple[UUID, ...]] = OrderedDict()
        self._lock = threading.Lock()

    def rank(self, environ: Environ) -> Rank:
        if (watched := self._watched.get(_token_hash(environ))) is None:
            return Rank.ORDINARY
        if not lookup.is_read(environ):
            return Rank.CHANGE
        return Rank.WATCHING if watched and lookup.find(environ).id in watched else Rank.ORDINARY

    def learn(self, environ: Environ, *, status: int, only_watches: Mapping[UUID, bool]) -> None:
        """Remember a request whose token was accepted."""
        token = _token_hash(environ)
        # A change may have taken a seat, and a join code does not say in which match.
        has_changed = status < 300 and not lookup.is_read(environ)
        with self._lock:
            known = dict.fromkeys(self._watched.get(token, ()), True) | dict(only_watches)
            watched = [match for match, is_watched in known.items() if is_watched]
            self._watched[token] = () if has_changed else tuple(watched[-MOST_WATCHED:])
            self._watched.move_to_end(token)
            if len(self._watched) > MOST_TOKENS:
                self._watched.popitem(last=False)

    def forget(self, environ: Environ) -> None:
        """Drop a token that was refused."""
        with self._lock:
            self._watched.pop(_token_hash(environ), None)


def _token_hash(environ: Environ) -> str:
    """Return the hash of the request's token, however the header is spelt, or an empty string."""
    try:
        return authentication.token_hash(environ.get("HTTP_AUTHORIZATION", ""))
    except Unauthenticated:
        return ""
