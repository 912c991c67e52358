"""A change to a match: while it is being made in memory, and once it has been saved."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

import msgspec
from django.db.models import JSONField

from accounts.models import User
from games.models import Checkpoint, Invitation, JournalEntry, Match, Move, Seat

_REPLACED_WHOLE = ("snapshot", "scores")
_EDITABLE_IN_PLACE = {
    model: [
        f.name
        for f in model._meta.fields
        if isinstance(f, JSONField) and f.name not in _REPLACED_WHOLE
    ]
    for model in (Match, Seat)
}


@dataclass
class Unsaved:
    """What a change adds, beyond the new values on the match and its seats."""

    moves: list[Move] = field(default_factory=list)
    checkpoints: list[Checkpoint] = field(default_factory=list)
    journal: list[JournalEntry] = field(default_factory=list)
    invitations: list[Invitation] = field(default_factory=list)
    ended_invitations: dict[UUID, Invitation.Status] = field(default_factory=dict)
    """The final status of each, by user id."""
    asks_again: bool = False
    """Whoever's clock is running counts as asked anew, as when a pause ends."""
    looks_different: bool = False
    """Viewers see a change that is stored elsewhere, such as a vacation."""


class LockedMatch:
    """A match whose lock is held. Change it in memory: it is saved as the lock's block ends."""

    def __init__(self, match: Match, *, now: datetime, by: User | None = None) -> None:
        self.match, self.now = match, now
        self.by = seat.user if (seat := match.seat_of(by)) else by
        """The player whose request this is."""
        self.device_id = by.calling_device if by else None
        self.present: Seat | None = None
        """The seat whose player will see the outcome in their answer, and so needs no notice."""
        self.is_announced = True
        """Whether players are told of a start, a first turn or an end. A league tells its own."""
        self.next_automatic: Seat | None = None
        """The seat that the scheduler will play for, after too many automatic moves in a row."""
        self.mark_saved()

    def mark_saved(self) -> None:
        self.unsaved, self.saved_roster = Unsaved(), list(self.match.roster)
        self._saved = {id(seat): _copy(seat) for seat in self.saved_roster}
        self._saved[id(self.match)] = _copy(self.match)

    def saved(self, row: Match | Seat) -> dict[str, Any]:
        """Return the row's columns as the database has them. A new seat has none."""
        return self._saved.get(id(row), {})

    def note(
        self,
        kind: JournalEntry.Kind,
        *,
        seat: Seat | None = None,
        length: timedelta | None = None,
        actor: User | None = None,
        reason: str = "",
    ) -> None:
        """Add to the match's journal."""
        entry = JournalEntry(match=self.match, version=self.match.version, at=self.now, kind=kind)
        entry.actor, entry.reason, entry.length = actor, reason, length
        if seat:
            entry.seat, entry.deadline = seat.number, seat.deadline
        self.unsaved.journal.append(entry)


@dataclass
class MatchChange:
    """What was just saved. A reaction may change `locked` further, and that is saved in turn."""

    locked: LockedMatch
    moves: list[Move]
    started: bool
    ended: bool
    is_visible: bool
    """Whether any viewer could see it. New orders, for one, cannot be seen."""
    people: set[UUID]
    """Whom it concerns: those who are seated or invited, or were until now. Bots aside."""
    asked: list[Seat] = field(default_factory=list)
    closed: list[tuple[Seat, int]] = field(default_factory=list)
    """The questions that were answered, or whose clocks stopped: each as a seat and its `since`."""
    extended: list[Seat] = field(default_factory=list)
    """The seats that have the same question, and a new deadline."""
    returned: list[Seat] = field(default_factory=list)
    """The seats that have moved again after a timeout."""

    @property
    def match(self) -> Match:
        return self.locked.match


def _copy(row: Match | Seat) -> dict[str, Any]:
    columns = vars(row).copy()
    for name in _EDITABLE_IN_PLACE[type(row)]:
        columns[name] = msgspec.to_builtins(columns[name])
    return columns
