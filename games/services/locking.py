"""The match's lock, which every write takes first and holds until it commits."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from uuid import UUID

from django.db import transaction

from games.models import Match
from games.selectors.loading import NoSuchMatch, load_roster


@contextmanager
def locked(match_id: UUID) -> Iterator[Match]:
    with transaction.atomic():
        match = lock(match_id)
        load_roster(match)
        yield match


def lock(match_id: UUID, *, wait: bool = True) -> Match:
    """Joins nothing: PostgreSQL would give joined rows as they were before the wait."""
    try:
        return Match.objects.select_for_update(skip_locked=not wait).get(id=match_id)
    except Match.DoesNotExist:
        raise NoSuchMatch from None


def save_change(match: Match, *fields: str, now: datetime) -> None:
    """Save a change that viewers can see, so that their ETags change too."""
    match.revision += 1
    match.updated_at = now
    match.save(update_fields=[*fields, "revision", "updated_at"])
