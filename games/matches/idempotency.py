"""Carries a request out once for each `Idempotency-Key`."""

import hashlib
from typing import NamedTuple
from uuid import UUID, uuid4, uuid5

import msgspec

from accounts.models import User
from games.matches.loading import with_rosters
from games.models import Match, UsedKey
from webapi.problems import IdempotencyKeyReused


class Attempt(NamedTuple):
    """One try at a request, known by its key. With no `user`, the key is the server's own.

    With an empty `key`, nothing is remembered. With no `body`, a retry may send any.
    """

    user: User | None
    scope: str
    key: str
    body: object = None

    def earlier_match(self) -> Match | None:
        """Return the match that an earlier attempt answered with, as it is now."""
        if not self.key:
            return None
        if not (used := UsedKey.objects.filter(**self._identity()).first()):
            return None
        require_same(used.request_hash or self._hash(), self._hash())
        return with_rosters(Match.objects.filter(id=used.match_id))[0]

    def remember(self, match: Match) -> None:
        if self.key:
            UsedKey.objects.create(**self._identity(), request_hash=self._hash(), match=match)

    def _identity(self) -> dict[str, object]:
        return {"user": self.user, "scope": self.scope, "key": self.key}

    def _hash(self) -> str:
        if self.body is None:
            return ""
        return hashlib.sha256(msgspec.json.encode(self.body, order="sorted")).hexdigest()


def id_for_key(user: User, scope: str, key: str) -> UUID:
    """Give the id for a new row that is no match. It is the same for the same key."""
    return uuid5(user.id, f"{scope}/{key}") if key else uuid4()


def require_same(earlier: object, now: object) -> None:
    """Refuse a key that comes again with another request."""
    if earlier != now:
        raise IdempotencyKeyReused
