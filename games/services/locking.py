"""The match's lock, which every write takes first and holds until it commits."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from games.models import Invitation, Match, Seat
from games.selectors.loading import SEATS, NoSuchMatch, set_roster
from webapi import sql

# The key is left unlocked, so that a rematch which refers to the match can commit meanwhile.
# Nothing is joined: PostgreSQL would give joined rows as they were before the wait.
_MATCH = sql.Select(Match, by="id", lock="FOR NO KEY UPDATE")
_MATCH_IF_FREE = sql.Select(Match, by="id", lock="FOR NO KEY UPDATE SKIP LOCKED")


@contextmanager
def locked(match_id: UUID) -> Iterator[Match]:
    with transaction.atomic():
        yield lock(match_id)


@contextmanager
def locked_player(user_id: UUID) -> Iterator[tuple[User, list[Match]]]:
    """A user, and each live match where they have a seat or an invitation. No roster is loaded."""
    with transaction.atomic():
        while True:
            unlocked, ids = transaction.savepoint(), _live_match_ids(user_id)
            live = Match.objects.filter(id__in=ids, ended_at=None)
            matches = list(live.select_for_update(no_key=True).order_by("id"))
            user = User.objects.lock(user_id)
            if _live_match_ids(user_id) <= ids:
                break
            # They joined another in between. Matches are locked before users, so begin again.
            transaction.savepoint_rollback(unlocked)
        yield user, matches


def lock(match_id: UUID, *, wait: bool = True) -> Match:
    """The match, with its roster."""
    found, seats = sql.select_together(match_id, _MATCH if wait else _MATCH_IF_FREE, SEATS)
    if not found:
        raise NoSuchMatch
    match: Match = found[0]
    set_roster(match, seats)
    return match


def save_change(match: Match, *fields: str, now: datetime) -> None:
    """Save a change that viewers can see, so that their ETags change too."""
    match.revision += 1
    match.updated_at = now
    sql.update(match, (*fields, "revision", "updated_at"))


def _live_match_ids(user_id: UUID) -> set[UUID]:
    seats = Seat.objects.filter(user=user_id, rank=None, match__ended_at=None).values_list("match")
    theirs = Q(user=user_id) | Q(sender=user_id)
    held = Invitation.objects.filter(Invitation.PENDING, theirs).values_list("match")
    return {id for (id,) in seats.union(held)}
