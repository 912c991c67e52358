"""What staff do to a match. The journal keeps who and why, and the players are told."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple
from uuid import UUID

from accounts.models import User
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
from games.matches.problems import MatchNotActive, NotWaitedOn, StaleVersion
from games.models import JournalEntry, Match, Move, Seat
from games.notices import staff as notices
from games.notices import turns
from games.ratings import counting
from webapi.problems import Forbidden

Kind = JournalEntry.Kind


@dataclass(frozen=True)
class StaffContext:
    """Who is acting, and why."""

    staff: User
    reason: str

    def note(self, locked: LockedMatch, kind: Kind, **details: Any) -> None:
        locked.note(kind, actor=self.staff, reason=self.reason, **details)


class Seen(NamedTuple):
    """A match as it was when the page was drawn."""

    match_id: UUID
    revision: int


def create(people: Sequence[User], settings: MatchSettings, *, by: StaffContext) -> Match:
    """Seat them all, and deal."""

    def note_and_tell(locked: LockedMatch) -> None:
        by.note(locked, Kind.CREATED)
        locked.unsaved.journal[-1].version = 0  # The timeline has it before the deal.
        notices.acted(locked, "staff_created")

    return start(people, settings, source=Match.Source.STAFF, before_saving=note_and_tell)[0]


def extend(seen: Seen, *, length: timedelta, by: StaffContext) -> None:
    """Give each waited-on seat more time. A deadline that has passed is extended from now."""
    with _unchanged(seen, by) as locked:
        match, now = locked.match, locked.now
        for seat in _waited_on(match):
            overdue = max(now - (seat.deadline or now), timedelta())
            extra_time.add_time(locked, seat, overdue + length)
            by.note(locked, Kind.TIME_GIVEN, seat=seat, length=length)
            notices.acted(locked, "staff_gave_time", seat, seconds=round(length.total_seconds()))


def hold(seen: Seen, *, by: StaffContext) -> None:
    """Pause the match so that only staff can resume it."""
    with _unchanged(seen, by) as locked:
        match = locked.match
        if not match.is_under_way or match.is_held_by_staff:
            raise not_active(match)
        match.paused_by_staff = True
        by.note(locked, Kind.PAUSED)
        pause.begin(locked)
        notices.acted(locked, "staff_paused")


def resume(seen: Seen, *, by: StaffContext) -> None:
    with _unchanged(seen, by) as locked:
        match = locked.match
        if match.status != Match.Status.PAUSED:
            raise MatchNotActive("The match is not paused.")
        by.note(locked, Kind.RESUMED)
        notices.acted(locked, "staff_resumed")
        pause.end(locked)


def skip(seen: Seen, *, by: StaffContext) -> None:
    """Play the game's timeout for each waited-on seat. It does not count against them."""
    with _unchanged(seen, by) as locked:
        match = locked.match
        _require_active(match)
        for seat, since in [(seat, seat.since) for seat in _waited_on(match)]:
            if seat.since == since:
                by.note(locked, Kind.SKIPPED, seat=seat)
                _play(locked, seat, Timeout(), "staff_skipped")


def forfeit(seen: Seen, *, number: int, by: StaffContext) -> None:
    with _unchanged(seen, by) as locked:
        match = locked.match
        if not match.is_under_way:
            raise not_active(match)
        seat = match.roster[number]
        if seat.status != Seat.Status.PLAYING:
            raise Forbidden(f"{seat.user} has already {seat.status}.")
        by.note(locked, Kind.FORFEITED, seat=seat)
        _play(locked, seat, Forfeit(), "staff_forfeited")


def abort(seen: Seen, *, by: StaffContext) -> None:
    with _unchanged(seen, by) as locked:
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


def remind(seen: Seen, *, by: StaffContext) -> None:
    with _unchanged(seen, by) as locked:
        match = locked.match
        _require_active(match)
        if not (present := [seat for seat in _waited_on(match) if not match.vacation_of(seat)]):
            raise Forbidden("The player is on vacation, and their clock is stopped.")
        for seat in present:
            if seat.deadline and seat.deadline <= locked.now:
                raise Forbidden("The deadline has passed. Extend it first.")
            by.note(locked, Kind.REMINDED, seat=seat)
            turns.remind(locked, seat)


def verify(seen: Seen, *, by: StaffContext) -> verification.Finding | None:
    """Rebuild the match if it differs from its log, and have the scheduler try it again."""
    with _unchanged(seen, by) as locked:
        match = locked.match
        if not match.can_be_shown:
            raise Forbidden("Its game is not installed, or its log is known to be lost.")
        finding = verification.check(locked, repair=True)
        rebuilt = bool(finding and finding.repaired)
        by.note(locked, Kind.REBUILT if rebuilt else Kind.DAMAGED if finding else Kind.VERIFIED)
        match.retry_at, match.clock_failures = None, 0
        notices.acted(
            locked, "staff_repaired" if rebuilt else "staff_verified", quietly=not rebuilt
        )
        return finding


def void_rating(seen: Seen, *, by: StaffContext) -> None:
    with _unchanged(seen, by) as locked:
        counting.void(locked)
        by.note(locked, Kind.RATING_VOIDED)
        notices.acted(locked, "staff_voided")


def reveal(match_id: UUID, *, by: StaffContext) -> None:
    with lock(match_id) as locked:
        if not locked.match.version:
            raise Forbidden("The match has not started, and whoever saw its seed could still join.")
        by.note(locked, Kind.REVEALED)


@contextmanager
def _unchanged(seen: Seen, by: StaffContext) -> Iterator[LockedMatch]:
    with lock(seen.match_id) as locked:
        if locked.match.revision != seen.revision:
            raise StaleVersion("The match has moved on since the page was drawn. Look again.")
        yield locked


def _require_active(match: Match) -> None:
    if match.status != Match.Status.ACTIVE:
        raise not_active(match)


def _waited_on(match: Match) -> list[Seat]:
    if not match.waited_on:
        raise NotWaitedOn("The match is waiting on nobody.")
    return match.waited_on


def _play(locked: LockedMatch, seat: Seat | None, action: Action, message: str) -> None:
    if not locked.match.is_readable:
        raise Forbidden("The match cannot be read. Verify and rebuild it first.")
    notices.acted(locked, message, seat)
    recording.record(locked, PendingMove(seat, action, Move.By.STAFF))
