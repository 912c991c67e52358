"""What staff do to a match. Each act is journalled with who and why, and the players are told."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.models import Block, User
from games.engine.server_actions import Abort, Forfeit, Timeout
from games.models import Match, Move, Seat
from games.selectors import desk
from games.selectors.wording import span
from games.services import audit, courtesies, creation, journal, notices, play, seating
from games.services.access import not_active
from games.services.journal import Kind
from games.services.locking import locked
from games.services.refusals import MatchNotActive, NotWaitedOn, StaleVersion
from games.services.steps import Step
from webapi.problems import Forbidden


@dataclass(frozen=True)
class Warrant:
    staff: User
    reason: str

    def note(self, match: Match, kind: Kind, **details: Any) -> None:
        now = timezone.now()
        journal.note(match, kind, now=now, actor=self.staff, reason=self.reason, **details)


class Seen(NamedTuple):
    """A match as it was when the page was drawn."""

    match_id: UUID
    revision: int


@transaction.atomic
def create(people: Sequence[User], form: creation.NewMatch, *, by: Warrant) -> Match:
    """Seat them all, with the first as host, and deal."""
    game, now = creation.checked_game(form), timezone.now()
    ids = {user.id for user in people}
    if not all(user.is_active for user in User.objects.lock_all(ids)):
        raise Forbidden("One of these accounts is closed.")
    if Block.objects.filter(user__in=ids, blocked__in=ids).exists():
        raise Forbidden("One of these players has blocked another.")
    match = creation.empty_lobby(people[0], game, form, now=now)
    journal.note(match, Kind.CREATED, now=now, actor=by.staff, reason=by.reason)
    for user in people:
        seating.seat_person(match, user, now=now)
    seating.seat_bots(match, form.bots, now=now)
    _tell(match, "set up this match")
    return match


def extend(seen: Seen, *, length: timedelta, by: Warrant) -> None:
    """A deadline that has passed is extended from now."""
    with _unchanged(seen) as match:
        now = timezone.now()
        for seat in _waited_on(match):
            overdue = max(now - (seat.deadline or now), timedelta())
            courtesies.add_time(match, seat, overdue + length, now=now)
            by.note(match, Kind.TIME_GIVEN, seat=seat, length=length)
            _tell(match, f"gave {seat.user} {span(length)} more")


def pause(seen: Seen, *, by: Warrant) -> None:
    """Only staff can end this pause."""
    with _unchanged(seen) as match:
        _require_active(match)
        match.paused_by_staff = True
        by.note(match, Kind.PAUSED)
        courtesies.stop_play(match, now=timezone.now())
        _tell(match, "paused the match")


def resume(seen: Seen, *, by: Warrant) -> None:
    with _unchanged(seen) as match:
        if match.status != Match.Status.PAUSED:
            raise MatchNotActive("The match is not paused.")
        by.note(match, Kind.RESUMED)
        _tell(match, "resumed the match")
        courtesies.restart_play(match, present=None, now=timezone.now())


def skip(seen: Seen, *, by: Warrant) -> None:
    """Play the game's timeout for each waited-on seat. It does not count against them."""
    with _unchanged(seen) as match:
        _require_active(match)
        for seat, since in [(seat, seat.since) for seat in _waited_on(match)]:
            if seat.since == since:
                by.note(match, Kind.SKIPPED, seat=seat)
                _play(
                    match, Step(seat, Timeout(), Move.By.STAFF), f"skipped {seat.user}'s turn", by
                )


def forfeit(seen: Seen, *, number: int, by: Warrant) -> None:
    with _unchanged(seen) as match:
        if not match.is_under_way:
            raise not_active(match)
        seat = match.roster[number]
        if seat.status != Seat.Status.PLAYING:
            raise Forbidden(f"{seat.user} has already {seat.status}.")
        by.note(match, Kind.FORFEITED, seat=seat)
        _play(match, Step(seat, Forfeit(), Move.By.STAFF), f"took {seat.user} out of the match", by)
        courtesies.pause_if_agreed(match, now=timezone.now())


def abort(seen: Seen, *, by: Warrant) -> None:
    with _unchanged(seen) as match:
        if match.is_over:
            raise not_active(match)
        by.note(match, Kind.ABORTED)
        if match.version:
            _play(match, Step(None, Abort(), Move.By.STAFF), "called the match off", by)
        else:
            _tell(match, "closed the lobby")
            seating.close(match, now=timezone.now())


def remind(seen: Seen, *, by: Warrant) -> None:
    with _unchanged(seen) as match:
        _require_active(match)
        for seat in _waited_on(match):
            if seat.deadline and seat.deadline <= timezone.now():
                raise Forbidden("The deadline has passed. Extend it first.")
            by.note(match, Kind.REMINDED, seat=seat)
            notices.remind(match, seat, now=timezone.now())


def verify(seen: Seen, *, by: Warrant) -> audit.Finding | None:
    """Rebuild the match if it differs from its log, and have the scheduler try it again."""
    with _unchanged(seen) as match:
        finding = audit.check(match, repair=True)
        rebuilt = bool(finding and finding.repaired)
        by.note(match, Kind.REBUILT if rebuilt else Kind.DAMAGED if finding else Kind.VERIFIED)
        Match.objects.filter(id=match.id).update(put_off_until=None, clock_failures=0)
        what = "repaired the match" if rebuilt else "checked the match's log"
        _tell(match, what, quietly=not rebuilt)
        return finding


def reveal(match_id: UUID, *, by: Warrant) -> None:
    with locked(match_id) as match:
        if refusal := desk.reason_to_keep_secrets(match, viewer=by.staff):
            raise Forbidden(refusal)
        by.note(match, Kind.REVEALED)


@contextmanager
def _unchanged(seen: Seen) -> Iterator[Match]:
    with locked(seen.match_id) as match:
        if match.revision != seen.revision:
            raise StaleVersion("The match has moved on since the page was drawn. Look again.")
        yield match


def _require_active(match: Match) -> None:
    if match.status != Match.Status.ACTIVE:
        raise not_active(match)


def _waited_on(match: Match) -> list[Seat]:
    if not match.waited_on:
        raise NotWaitedOn("The match is waiting on nobody.")
    return match.waited_on


def _play(match: Match, step: Step, what: str, by: Warrant) -> None:
    if match.seat_of(by.staff):
        raise Forbidden("You sit in this match. Ask a colleague.")
    if not match.is_readable:
        raise Forbidden("The match cannot be read. Verify and rebuild it first.")
    _tell(match, what)
    play.record(match, step, now=timezone.now())


def _tell(match: Match, what: str, *, quietly: bool = False) -> None:
    notices.staff_acted(match, what, now=timezone.now(), quietly=quietly)
