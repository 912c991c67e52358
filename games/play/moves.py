"""The moves that a player sends."""

from typing import Any, NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from accounts.models import User
from games.engine import codec
from games.engine.messages import Action
from games.engine.server_actions import Resign
from games.engine.snapshot import Snapshot
from games.matches import plans, recording
from games.matches.access import not_active
from games.matches.auto_moves import PendingMove
from games.matches.change import LockedMatch
from games.matches.loading import own_seat
from games.matches.locking import lock
from games.matches.problems import NotYourTurn, StaleVersion
from games.matches.reading.table_names import name_at
from games.models import Match, Move, Seat
from webapi.i18n import languages
from webapi.problems import Problem
from webapi.routing.paging import MAX_PAGE_SIZE
from webapi.routing.validation import read_one_of


class Submission(NamedTuple):
    match: Match
    moves: list[Move]
    """The first page of the log after the caller's version."""
    is_retry: bool
    before: Snapshot[Any] | None = None
    """The state that `moves` began from, if the caller had missed none."""


def submit(*, match_id: UUID, user: User, version: int, action: object) -> Submission:
    """Play a user's action, as they sent it. It is committed when this returns."""
    with lock(match_id, by=user) as locked:
        match = locked.match
        seat = own_seat(match, viewer=user)
        chosen = read_one_of(match.rules.action_types, action, at="action")
        unseen = _moves_after(match, version)

        # A seat that has moved since `version` is always refused, so only then can it be a retry.
        if refusal := why_not(match, seat, version):
            if _is_retry(match, seat, version, chosen):
                return Submission(match, unseen, is_retry=True)
            raise refusal
        before = None if unseen else match.state
        moves = [*unseen, *_play(locked, seat, chosen)]
        return Submission(match, moves[:MAX_PAGE_SIZE], is_retry=False, before=before)


def resign(*, match_id: UUID, user: User) -> Match:
    with lock(match_id, by=user) as locked:
        seat = own_seat(match := locked.match, viewer=user)
        if seat.status == Seat.Status.PLAYING and not _has_called_off(match, seat):
            if not match.is_under_way:
                raise not_active(match)
            _play(locked, seat, Resign())
        return match


def _has_called_off(match: Match, seat: Seat) -> bool:
    """Say whether the seat ended the match, as an early resignation does in a rated one."""
    last = match.moves.filter(number=match.version, seat=seat.number, by=Move.By.PLAYER)
    return match.status == Match.Status.ABORTED and last.exists()


def _moves_after(match: Match, version: int) -> list[Move]:
    if version >= match.version:
        return []
    return list(match.moves.filter(number__gt=version).order_by("number")[:MAX_PAGE_SIZE])


def _play(locked: LockedMatch, seat: Seat, action: Action) -> list[Move]:
    locked.present, seat.timeouts = seat, 0
    if seat.plan:
        plans.mark_drop_seen(seat)
    return recording.record(locked, PendingMove(seat, action, Move.By.PLAYER))


def why_not(match: Match, seat: Seat, version: int) -> Problem | None:
    """Return the refusal that any move of this seat would get now, if there is one."""
    if match.status != Match.Status.ACTIVE:
        return not_active(match)
    if seat.since is None:
        others = (str(name_at(match, s.user, viewer=seat.user)) for s in match.waited_on)
        names = languages.listed(others, last=", ")
        return NotYourTurn(_("The match is waiting on {names}, not on you.").format(names=names))
    if not seat.since <= version <= match.version:
        text = _("You sent version {sent}, but the match is at {version}. Fetch it again.")
        return StaleVersion(text.format(sent=version, version=match.version))
    return None


def _is_retry(match: Match, seat: Seat, version: int, action: Action) -> bool:
    first = match.moves.filter(number__gt=version, seat=seat.number).order_by("number").first()
    return (
        first is not None
        and first.by == Move.By.PLAYER
        and codec.load_action(match.rules, first.action, format=first.format) == action
    )
