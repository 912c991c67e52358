"""What staff do to a match. The journal keeps who and why, and the players are told.

A `StaffAction` here takes a locked match, which `MatchAdmin` has found as its page showed it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from uuid import UUID

from accounts.models import User
from games.admin import forms
from games.clocks import extra_time, pause
from games.engine.messages import Action
from games.engine.server_actions import Abort, Forfeit, Timeout
from games.lobby import seating
from games.lobby.match_settings import MatchSettings
from games.lobby.starting import start
from games.matches import recording, verification
from games.matches.access import not_active
from games.matches.auto_moves import PendingMove
from games.matches.change import LockedMatch
from games.matches.locking import lock
from games.matches.problems import MatchNotActive, NotWaitedOn
from games.models import JournalEntry, Match, Move, Seat
from games.notices import staff as notices
from games.notices import turns
from games.ratings import counting
from webapi.admin.actions import Alarm, StaffAction
from webapi.problems import Forbidden

MANAGE = "games.manage_match"
Kind = JournalEntry.Kind


@dataclass(frozen=True)
class StaffContext:
    """Who is acting, and why."""

    staff: User
    reason: str

    def note(self, locked: LockedMatch, kind: Kind, **details: Any) -> None:
        locked.note(kind, actor=self.staff, reason=self.reason, **details)


def create(people: Sequence[User], settings: MatchSettings, *, by: StaffContext) -> Match:
    """Seat them all, and deal."""

    def note_and_tell(locked: LockedMatch) -> None:
        by.note(locked, Kind.CREATED)
        locked.unsaved.journal[-1].version = 0  # The timeline has it before the deal.
        notices.acted(locked, "staff_created")

    return start(people, settings, source=Match.Source.STAFF, before_saving=note_and_tell)[0]


def _is_active(match: Match) -> bool:
    return match.status == Match.Status.ACTIVE


@StaffAction(
    "Extend the deadline",
    "games.extend_match",
    offered=lambda match: match.waited_on,
    fields=lambda match: {"length": forms.Hours("Hours to add")},
)
def extend(locked: LockedMatch, *, length: timedelta, by: StaffContext) -> None:
    """Whoever is waited on gets more time. A deadline that has passed is extended from now."""
    for seat in _waited_on(locked.match):
        overdue = max(locked.now - (seat.deadline or locked.now), timedelta())
        extra_time.add_time(locked, seat, overdue + length)
        by.note(locked, Kind.TIME_GIVEN, seat=seat, length=length)
        notices.acted(locked, "staff_gave_time", seat, seconds=round(length.total_seconds()))


@StaffAction("Send a reminder", "games.remind_match", offered=_is_active)
def remind(locked: LockedMatch, *, by: StaffContext) -> None:
    """Whoever is waited on is reminded again, by the channels that they have chosen."""
    match = locked.match
    if not _is_active(match):
        raise not_active(match)
    if not (present := [seat for seat in _waited_on(match) if not match.vacation_of(seat)]):
        raise Forbidden("The player is on vacation, and their clock is stopped.")
    for seat in present:
        if seat.deadline and seat.deadline <= locked.now:
            raise Forbidden("The deadline has passed. Extend it first.")
        by.note(locked, Kind.REMINDED, seat=seat)
        turns.remind(locked, seat)


@StaffAction("Pause", MANAGE, offered=lambda m: m.is_under_way and not m.is_held_by_staff)
def hold(locked: LockedMatch, *, by: StaffContext) -> None:
    """The clocks stop and no move is taken. The players cannot end this pause."""
    match = locked.match
    if not match.is_under_way or match.is_held_by_staff:
        raise not_active(match)
    match.paused_by_staff = True
    by.note(locked, Kind.PAUSED)
    pause.begin(locked)
    notices.acted(locked, "staff_paused")


@StaffAction("Resume", MANAGE, offered=lambda match: match.status == Match.Status.PAUSED)
def resume(locked: LockedMatch, *, by: StaffContext) -> None:
    """The clocks run again, with the time that they had left, or enough to come back in."""
    if locked.match.status != Match.Status.PAUSED:
        raise MatchNotActive("The match is not paused.")
    by.note(locked, Kind.RESUMED)
    notices.acted(locked, "staff_resumed")
    pause.end(locked)


@StaffAction("Verify and rebuild", MANAGE, offered=lambda m: m.version and m.can_be_shown)
def verify(locked: LockedMatch, *, by: StaffContext) -> str:
    """The match is compared with its log, and rebuilt from the log if they differ."""
    match = locked.match
    if not match.can_be_shown:
        raise Forbidden("Its game is not installed, or its log is known to be lost.")
    finding = verification.check(locked, repair=True)
    rebuilt = bool(finding and finding.repaired)
    by.note(locked, Kind.REBUILT if rebuilt else Kind.DAMAGED if finding else Kind.VERIFIED)
    match.retry_at, match.clock_failures = None, 0  # So the scheduler tries it again.
    notices.acted(locked, "staff_repaired" if rebuilt else "staff_verified", quietly=not rebuilt)
    if finding is None:
        return "It agrees with its log."
    if rebuilt:
        return f"It has been rebuilt. Found: {finding.fault}."
    return Alarm(f"It cannot be rebuilt: {finding.fault}. Abort it, or restore a backup.")


@StaffAction("Skip the turn", MANAGE, offered=_is_active, dangerous=True)
def skip(locked: LockedMatch, *, by: StaffContext) -> None:
    """Whoever is waited on is skipped now. It does not count as one of their timeouts."""
    match = locked.match
    if not _is_active(match):
        raise not_active(match)
    for seat, since in [(seat, seat.since) for seat in _waited_on(match)]:
        if seat.since == since:
            by.note(locked, Kind.SKIPPED, seat=seat)
            _play(locked, seat, Timeout(), "staff_skipped")


@StaffAction(
    "Forfeit a seat",
    MANAGE,
    offered=lambda match: match.is_under_way,
    fields=lambda match: {"seat": forms.seat_choice(match)},
    in_bulk=False,
    dangerous=True,
)
def forfeit(locked: LockedMatch, *, seat: int, by: StaffContext) -> None:
    """The player is out, and ranks below those who stay. This cannot be undone."""
    match = locked.match
    if not match.is_under_way:
        raise not_active(match)
    chosen = match.roster[seat]
    if chosen.status != Seat.Status.PLAYING:
        raise Forbidden(f"{chosen.user} has already {chosen.status}.")
    by.note(locked, Kind.FORFEITED, seat=chosen)
    _play(locked, chosen, Forfeit(), "staff_forfeited")


@StaffAction("Abort", MANAGE, offered=lambda match: not match.is_over, dangerous=True)
def abort(locked: LockedMatch, *, by: StaffContext) -> None:
    """The match ends with no winner. This cannot be undone."""
    match = locked.match
    finding = verification.check(locked, repair=True)
    if match.is_over:
        raise not_active(match)
    by.note(locked, Kind.ABORTED)
    if not match.version:
        notices.acted(locked, "staff_closed_lobby")
        seating.close(locked)
    elif not match.has_rules or (finding and not finding.repaired):
        notices.acted(locked, "staff_aborted")
        recording.abort_without_rules(locked)
    else:
        _play(locked, None, Abort(), "staff_aborted")


@StaffAction(
    "Void the rating", MANAGE, offered=lambda m: m.rating_status == "counted", dangerous=True
)
def void_rating(locked: LockedMatch, *, by: StaffContext) -> None:
    """All that it did to ratings and profiles is taken back. This cannot be undone."""
    counting.void(locked)
    by.note(locked, Kind.RATING_VOIDED)
    notices.acted(locked, "staff_voided")


def reveal(match_id: UUID, *, by: StaffContext) -> None:
    with lock(match_id) as locked:
        if not locked.match.version:
            raise Forbidden("The match has not started, and whoever saw its seed could still join.")
        by.note(locked, Kind.REVEALED)


def _waited_on(match: Match) -> list[Seat]:
    if not match.waited_on:
        raise NotWaitedOn("The match is waiting on nobody.")
    return match.waited_on


def _play(locked: LockedMatch, seat: Seat | None, action: Action, message: str) -> None:
    if not locked.match.is_readable:
        raise Forbidden("The match cannot be read. Verify and rebuild it first.")
    notices.acted(locked, message, seat)
    recording.record(locked, PendingMove(seat, action, Move.By.STAFF))
