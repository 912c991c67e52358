"""Calling a match off: by anybody until each person has moved, and after that by consent."""

from uuid import UUID

from accounts.models import User
from games.clocks.consent import TO_CALL_OFF
from games.engine.server_actions import Abort
from games.matches import recording, walking_out
from games.matches.access import playing_seat
from games.matches.auto_moves import PendingMove
from games.matches.change import LockedMatch, MatchChange
from games.matches.loading import own_seat
from games.matches.locking import lock
from games.models import GameUnavailable, Match, Move, Seat
from games.notices import call_offs as notices


def agree(*, match_id: UUID, user: User) -> Match:
    """End the match if the user may do so alone, or else give their consent."""
    with lock(match_id, by=user) as locked:
        match = locked.match
        own_seat(match, viewer=user)
        if match.status == Match.Status.ABORTED:
            return match  # A double tap, or somebody else was quicker.
        locked.present = seat = playing_seat(match, user)
        if not match.has_rules:
            raise GameUnavailable
        if walking_out.is_early(match):
            _walk_out(locked, seat)
        else:
            _consent(locked, seat)
    return match


def take_back(*, match_id: UUID, user: User) -> Match:
    with lock(match_id, by=user) as locked:
        playing_seat(locked.match, user).wants_call_off_at = None
    return locked.match


def follow_change(change: MatchChange) -> None:
    """Review a proposal: its maker may have moved, or the last who had not agreed may have left."""
    if change.locked.match.call_off_due_at:
        review(change.locked)


def review(locked: LockedMatch) -> None:
    """Drop the consents that have lapsed, and call the match off if everybody agrees."""
    match = locked.match
    TO_CALL_OFF.drop_lapsed(locked)
    match.call_off_due_at = None if match.is_over else TO_CALL_OFF.lapses_at(match)
    if not match.call_off_due_at:
        TO_CALL_OFF.drop_all(match)
        notices.withdraw(seat for seat in match.roster if not seat.user.is_bot)
    elif not TO_CALL_OFF.missing(match):
        last = max(match.playing_people, key=lambda seat: seat.wants_call_off_at or locked.now)
        recording.record(locked, PendingMove(last, Abort(), Move.By.PLAYER))


def _walk_out(locked: LockedMatch, seat: Seat) -> None:
    move = walking_out.call_off(locked.match, seat, by=Move.By.PLAYER)
    if seat.walked_out:
        walking_out.require_one_left(User.objects.lock_active(seat.user_id))
    recording.record(locked, move)


def _consent(locked: LockedMatch, seat: Seat) -> None:
    TO_CALL_OFF.drop_lapsed(locked)
    if not seat.wants_call_off_at:
        seat.wants_call_off_at = locked.now
        notices.proposed(locked, by=seat, to=TO_CALL_OFF.missing(locked.match))
        review(locked)
