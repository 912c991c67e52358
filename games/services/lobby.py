"""Joining, declining and leaving. Each can be sent twice."""

from collections.abc import Iterable
from uuid import UUID

from django.utils import timezone

from accounts.models import Block, User
from accounts.services import sessions
from games.models import Invitation, Match
from games.selectors.loading import require_visible
from games.services import invitations, join_codes, limits, notices, seating
from games.services.access import require_open
from games.services.locking import locked, save_change
from games.services.refusals import MatchNotOpen
from webapi.problems import Forbidden, NotFound


def join_by_code(*, code: str, user: User, network: str) -> Match:
    code = join_codes.normalize(code)
    with (
        limits.WRONG_CODES_IN_ALL.counting(NotFound, by=network),
        limits.WRONG_CODES.counting(NotFound, by=user.id),
    ):
        if match_id := Match.objects.filter(join_code=code).values_list("id", flat=True).first():
            with locked(match_id) as match:
                # The host may have renewed it while this waited for the lock.
                if match.join_code == code:
                    take_seat(match, user, apart_from=[match.host])
                    return match
        raise NotFound("No match has that join code.")


def join(*, match_id: UUID, user: User) -> Match:
    with locked(match_id) as match:
        require_visible(match, viewer=user)
        take_seat(match, user, apart_from=match.people)
        return match


def take_seat(match: Match, user: User, *, apart_from: Iterable[User]) -> None:
    """In a locked match. With no invitation, a block to do with `apart_from` keeps the user out."""
    if match.seat_of(user):
        return
    require_open(match)
    if user not in match.invited:
        sessions.lock_active(user.id)  # A block that is being made waits for this, or is seen.
        kept_from = Block.kept_from(user)
        if invitations.is_kept_out(match, user) or any(u.id in kept_from for u in apart_from):
            raise Forbidden("You cannot join this match.")
        if not match.free_seats:
            raise MatchNotOpen("The seats that are left are held for people who were invited.")
    seating.seat_person(match, user, now=timezone.now())


def decline(*, match_id: UUID, user: User) -> None:
    with locked(match_id) as match:
        if user in match.invited:
            turn_down(match, user)
        elif match.seat_of(user):
            raise Forbidden("You have taken your seat. To give it up, leave or resign.")
        elif not match.invitations.filter(user=user).exists():
            require_visible(match, viewer=user)


def turn_down(match: Match, user: User) -> None:
    now = timezone.now()
    invitations.settle(match, [user], Invitation.Status.DECLINED)
    notices.invitation_declined(match, by=user, now=now)
    save_change(match, now=now)


def leave(*, match_id: UUID, user: User) -> None:
    with locked(match_id) as match:
        require_visible(match, viewer=user)
        if user in match.invited:
            turn_down(match, user)
        elif match.seat_of(user) and match.version:
            raise MatchNotOpen("The match has started. To give it up, resign.")
        elif match.seat_of(user) and not match.is_over:
            seating.unseat(match, user, now=timezone.now())
