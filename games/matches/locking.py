"""The match's lock. Every change is made in one of these blocks, and saved as the block ends."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import OperationalError, transaction
from django.db.models import Exists
from django.utils import timezone
from django.utils.translation import gettext as _

import store
from accounts.models import User
from games.matches.change import LockedMatch
from games.matches.commit import commit
from games.matches.loading import MATCH_ID, SEATS, NoSuchMatch, set_roster
from games.models import Match, Webhook
from webapi import database
from webapi.problems import BUSY_MATCH, Unavailable

# The key is left unlocked, so that a rematch which refers to the match can commit meanwhile.
# Nothing is joined: PostgreSQL would give joined rows as they were before the wait.
_ANNOTATIONS = {"has_webhooks": Exists(Webhook.objects.filter(is_active=True))}
_ROW = Match.objects.filter(id=MATCH_ID).annotate(**_ANNOTATIONS)
_MATCH = store.Select(_ROW.select_for_update(no_key=True))
_MATCH_IF_FREE = store.Select(_ROW.select_for_update(no_key=True, skip_locked=True))


@contextmanager
def lock(match_id: UUID, *, by: User | None = None, wait: bool = True) -> Iterator[LockedMatch]:
    """Lock a match, and save it as the block ends. Without `wait`, a busy one counts as missing.

    `by` is a player who is acting in the match, and so has read their notices about it.
    """
    with store.batch():
        yield (locked := LockedMatch(_read(match_id, wait=wait), now=timezone.now(), by=by))
        commit(locked)


@contextmanager
def lock_new(match: Match) -> Iterator[LockedMatch]:
    """Store a new match as the block ends. Nobody else can see it until then."""
    match.roster, match.invited = [], []
    with transaction.atomic(savepoint=False):
        yield (locked := LockedMatch(match, now=match.created_at))
        commit(locked)


def _read(match_id: UUID, *, wait: bool) -> Match:
    try:
        row = _MATCH if wait else _MATCH_IF_FREE
        found, seats = store.select_together(row, SEATS, match_id=match_id)
    except OperationalError as error:
        if database.is_lock_timeout(error):
            raise Unavailable(_(BUSY_MATCH)) from error
        raise
    if not found:
        raise NoSuchMatch
    match: Match = found[0]
    set_roster(match, seats)
    return match
