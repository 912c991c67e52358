"""Taking somebody out of a match for them: a closed account, or a guardian's child."""

from uuid import UUID

from accounts.models import User
from games.engine.server_actions import Forfeit, Resign
from games.lobby import joining, seating
from games.matches import recording, verification
from games.matches.auto_moves import PendingMove
from games.matches.change import LockedMatch
from games.matches.loading import NoSuchMatch
from games.matches.locking import lock
from games.models import GameUnavailable, Match, Move, Seat


def take_child_out(*, match_id: UUID, child: User) -> None:
    with lock(match_id, by=child) as locked:
        if not locked.match.is_for(child):
            raise NoSuchMatch
        if locked.match.is_under_way and not locked.match.has_rules:
            raise GameUnavailable
        give_up_seat(locked, child, by=Move.By.PLAYER)


def give_up_seat(locked: LockedMatch, user: User, *, by: Move.By) -> None:
    """Decline, leave or resign, whichever fits. If the system acts, they forfeit instead."""
    match = locked.match
    seat = match.seat_of(user)
    if user in match.invited:
        joining.turn_down(locked, user)
    elif seat and match.status == Match.Status.OPEN:
        seating.unseat(locked, user)
    elif seat and seat.status == Seat.Status.PLAYING and not match.is_over:
        if not match.is_readable:
            verification.check(locked, repair=True)
        # One that is beyond repair must not keep an account open.
        if match.is_readable:
            action = Forfeit() if by == Move.By.SYSTEM else Resign()
            recording.record(locked, PendingMove(seat, action, by))
