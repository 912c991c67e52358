"""The one door: every move, whoever makes it, is written here."""

from datetime import datetime
from typing import NamedTuple
from uuid import UUID

import msgspec
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.engine import codec, runner
from games.engine.errors import IllegalAction
from games.engine.messages import Action, tag_of
from games.engine.server_actions import Resign, Start
from games.models import Match, Move, Seat
from games.selectors.loading import load_roster, require_visible
from games.services import notices, projection
from games.services.locking import lock, locked
from games.services.refusals import Illegal, MatchNotActive, NotYourTurn, StaleVersion
from webapi.paging import MAX_PAGE_SIZE
from webapi.problems import Forbidden, Problem
from webapi.validation import read_one_of


class Submission(NamedTuple):
    match: Match
    moves: list[Move]
    """The first page of the log after the caller's version."""
    is_retry: bool


def submit(*, match_id: UUID, user: User, version: int, action: object) -> Submission:
    """Play a user's action, as they sent it. It is committed when this returns."""
    with transaction.atomic():
        match = lock(match_id)
        unseen = load_roster(match, with_moves_after=version)
        seat = _own_seat(match, user)
        kinds = {tag_of(kind): kind for kind in match.rules.action_types}
        chosen = read_one_of(kinds, action, at="action")

        # A seat that has moved since `version` is always refused, so only then can it be a retry.
        if refusal := _refusal(match, seat, version):
            if _is_retry(match, seat, version, chosen):
                return Submission(match, unseen, is_retry=True)
            raise refusal
        move = record(match, seat=seat, action=chosen, by=Move.By.PLAYER, now=timezone.now())
        return Submission(match, [*unseen, move][:MAX_PAGE_SIZE], is_retry=False)


def resign(*, match_id: UUID, user: User) -> Match:
    with locked(match_id) as match:
        seat = _own_seat(match, user)
        if seat.status == Seat.Status.PLAYING:
            if match.status not in (Match.Status.ACTIVE, Match.Status.PAUSED):
                raise _not_active(match)
            record(match, seat=seat, action=Resign(), by=Move.By.PLAYER, now=timezone.now())
        return match


def record(match: Match, *, seat: Seat | None, action: Action, by: Move.By, now: datetime) -> Move:
    """Append one move to a locked match, with its snapshot, clocks and notices."""
    number = seat.number if seat else None
    outcome = _decide(match, number, action)
    move = Move.objects.create(
        match=match,
        number=outcome.snapshot.version,
        seat=number,
        by=by,
        action=codec.dump(action),
        events=codec.dump(outcome.events),
        at=now,
    )
    if seat and by == Move.By.PLAYER:
        seat.timeouts = 0
    elif seat and by == Move.By.CLOCK:
        seat.timeouts += 1
    asked = projection.store(match, outcome.snapshot, now=now)
    # Whoever has just moved is looking at the table already.
    present = seat if by == Move.By.PLAYER else None
    notices.your_turn(match, [other for other in asked if other is not present], now=now)
    return move


def _decide(match: Match, seat: int | None, action: Action) -> runner.Outcome:
    game = match.rules
    if isinstance(action, Start):
        options = msgspec.convert(match.options, game.options_type)
        return runner.start(game, seat_count=match.seat_count, options=options, chance=match.chance)
    try:
        return runner.apply(game, match.state, seat=seat, action=action, chance=match.chance)
    except IllegalAction as refusal:
        raise Illegal(refusal.detail, reason=refusal.reason) from None


def _own_seat(match: Match, user: User) -> Seat:
    require_visible(match, viewer=user)
    if seat := match.seat_of(user):
        return seat
    raise Forbidden("You are watching this match, and have no seat in it.")


def _refusal(match: Match, seat: Seat, version: int) -> Problem | None:
    if match.status != Match.Status.ACTIVE:
        return _not_active(match)
    if seat.since is None:
        names = ", ".join(other.user.username for other in match.roster if other.since)
        return NotYourTurn(f"The match is waiting on {names}, not on you.")
    if not seat.since <= version <= match.version:
        return StaleVersion(
            f"You sent version {version}, but the match is at {match.version}. Fetch it again."
        )
    return None


def _not_active(match: Match) -> MatchNotActive:
    if match.status == Match.Status.OPEN:
        return MatchNotActive("The match has not started.")
    return MatchNotActive(f"The match is {match.status}.")


def _is_retry(match: Match, seat: Seat, version: int, action: Action) -> bool:
    first = match.moves.filter(number__gt=version, seat=seat.number).order_by("number").first()
    return (
        first is not None
        and first.by == Move.By.PLAYER
        and codec.load_action(match.rules, first.action, format=first.format) == action
    )
