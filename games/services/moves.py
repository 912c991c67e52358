"""The moves that a player sends."""

from typing import NamedTuple
from uuid import UUID

from django.utils import timezone

from accounts.models import User
from games.engine import codec
from games.engine.messages import Action
from games.engine.server_actions import Resign
from games.models import Match, Move, Seat
from games.selectors.loading import own_seat
from games.services import courtesies, notices, play
from games.services.access import not_active
from games.services.locking import lock, locked
from games.services.refusals import NotYourTurn, StaleVersion
from games.services.steps import Step
from webapi import batching
from webapi.paging import MAX_PAGE_SIZE
from webapi.problems import Problem
from webapi.validation import read_one_of


class Submission(NamedTuple):
    match: Match
    moves: list[Move]
    """The first page of the log after the caller's version."""
    is_retry: bool


def submit(*, match_id: UUID, user: User, version: int, action: object) -> Submission:
    """Play a user's action, as they sent it. It is committed when this returns."""
    with batching.batch():
        match = lock(match_id)
        seat = own_seat(match, viewer=user)
        chosen = read_one_of(match.rules.action_types, action, at="action")
        unseen = _moves_after(match, version)

        # A seat that has moved since `version` is always refused, so only then can it be a retry.
        if refusal := _refusal(match, seat, version):
            if _is_retry(match, seat, version, chosen):
                return Submission(match, unseen, is_retry=True)
            raise refusal
        moves = _play(match, seat, chosen)
        return Submission(match, [*unseen, *moves][:MAX_PAGE_SIZE], is_retry=False)


def resign(*, match_id: UUID, user: User) -> Match:
    with locked(match_id) as match:
        seat = own_seat(match, viewer=user)
        if seat.status == Seat.Status.PLAYING:
            if not match.is_under_way:
                raise not_active(match)
            _play(match, seat, Resign())
            courtesies.pause_if_agreed(match, now=timezone.now())
        return match


def _moves_after(match: Match, version: int) -> list[Move]:
    if version >= match.version:
        return []
    return list(match.moves.filter(number__gt=version).order_by("number")[:MAX_PAGE_SIZE])


def _play(match: Match, seat: Seat, action: Action) -> list[Move]:
    if seat.timeouts:
        seat.timeouts = 0
        notices.withdraw_timed_out(seat)
    return play.record(match, Step(seat, action, Move.By.PLAYER), now=timezone.now(), present=seat)


def _refusal(match: Match, seat: Seat, version: int) -> Problem | None:
    if match.status != Match.Status.ACTIVE:
        return not_active(match)
    if seat.since is None:
        names = ", ".join(other.user.username for other in match.waited_on)
        return NotYourTurn(f"The match is waiting on {names}, not on you.")
    if not seat.since <= version <= match.version:
        return StaleVersion(
            f"You sent version {version}, but the match is at {match.version}. Fetch it again."
        )
    return None


def _is_retry(match: Match, seat: Seat, version: int, action: Action) -> bool:
    first = match.moves.filter(number__gt=version, seat=seat.number).order_by("number").first()
    return (
        first is not None
        and first.by == Move.By.PLAYER
        and codec.load_action(match.rules, first.action, format=first.format) == action
    )
