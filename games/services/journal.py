"""Writes a locked match's journal."""

from datetime import datetime, timedelta

from accounts.models import User
from games.models import JournalEntry, Match, Seat

Kind = JournalEntry.Kind


def note(
    match: Match,
    kind: Kind,
    *,
    now: datetime,
    seat: Seat | None = None,
    length: timedelta | None = None,
    actor: User | None = None,
    reason: str = "",
) -> None:
    JournalEntry.objects.create(
        match=match,
        version=match.version,
        at=now,
        kind=kind,
        actor=actor,
        reason=reason,
        seat=seat.number if seat else None,
        length=length,
        deadline=seat.deadline if seat else None,
    )
