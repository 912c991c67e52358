"""Joining, declining and leaving. Each can be sent twice."""

from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from accounts import codes
from accounts.models import User
from games.lobby import invitations, join_codes, limits, offers, seating
from games.matches.access import require_open
from games.matches.change import LockedMatch
from games.matches.loading import require_visible
from games.matches.locking import lock
from games.matches.problems import MatchNotOpen
from games.models import Invitation, Match
from games.notices import lobbies as notices
from webapi.problems import Forbidden, NotFound


def join_by_code(*, code: str, user: User, network: str) -> Match:
    code = codes.normalize(code)
    with (
        limits.WRONG_CODES_IN_ALL.counting(NotFound, by=network),
        limits.WRONG_CODES.counting(NotFound, by=user.id),
    ):
        first = Match.objects.filter(join_code=code).values_list("id", flat=True).first()
        match_id = first
        while match_id:  # A lobby that has merged passes its code on, and lets go of its lock.
            with lock(match_id, by=user) as locked:
                match = locked.match
                # The host may have renewed it while this waited for the lock.
                if match.id == first and match.join_code != code:
                    break
                if not (match_id := match.successor_id):
                    take_seat(locked, user, chose_table=True)
                    return match
        raise join_codes.NoSuchCode


def join(*, match_id: UUID, user: User) -> Match:
    with lock(match_id, by=user) as locked:
        match = locked.match
        _require_own_or_public(match, user)
        if (moved := moved_to(match, user)) != match:
            return moved
        take_seat(locked, user, as_stranger=str(user.id) not in (match.earlier_players or ()))
        return match


def take_seat(
    locked: LockedMatch,
    user: User,
    *,
    chose_table: bool = False,
    as_stranger: bool = False,
    orders: dict[str, Any] | None = None,
) -> None:
    """Seat somebody in a lobby. `as_stranger`, they need an invitation unless it is on offer."""
    match = locked.match
    if match.seat_of(user):
        return
    require_open(match)
    is_invited = user in match.invited
    if not is_invited and invitations.is_kept_out(match, user):
        raise Forbidden(_("You cannot join this match."))
    if not (is_invited or match.free_seats):
        seating.require_welcome(match, user, asker=user)  # Or they would wait for one in vain.
        raise MatchNotOpen(_("The seats that are left are held for people who were invited."))
    if as_stranger and not (is_invited or offers.is_on_offer(match, to=user)):
        seating.require_welcome(match, user, asker=user)
        raise MatchNotOpen(_("This lobby is not open to strangers at the moment."))
    seating.seat_person(locked, user, chose_table=chose_table, orders=orders)


def moved_to(match: Match, user: User) -> Match:
    """Return the match to which merging has taken the user's seat, or else this one."""
    last = join_codes.after_merging(match)
    return last if last.seat_of(user) else match


def decline(*, match_id: UUID, user: User) -> None:
    with lock(match_id, by=user) as locked:
        match = locked.match
        if user in match.invited:
            turn_down(locked, user)
        elif match.seat_of(user):
            raise Forbidden(_("You have taken your seat. To give it up, leave or resign."))
        elif not match.invitations.filter(user=user).exists():
            _require_own_or_public(match, user)


def turn_down(locked: LockedMatch, user: User) -> None:
    invitations.end(locked, [user], Invitation.Status.DECLINED)
    notices.invitation_declined(locked, by=user)


def leave(*, match_id: UUID, user: User) -> None:
    with lock(match_id, by=user) as locked:
        match = locked.match
        _require_own_or_public(match, user)
        if user in match.invited:
            turn_down(locked, user)
        elif match.seat_of(user) and match.version:
            raise MatchNotOpen(_("The match has started. To give it up, resign."))
        elif match.seat_of(user) and not match.is_over:
            seating.unseat(locked, user)
    # Or whoever leaves just after a merge would keep a seat that they do not know of.
    if (moved := moved_to(match, user)) != match:
        leave(match_id=moved.id, user=user)


def _require_own_or_public(match: Match, user: User) -> None:
    """Refuse a guardian who only watches, lest they take a seat or think they took a child out."""
    require_visible(match, viewer=user)
    if not (match.is_public or match.is_for(user)):
        raise Forbidden(_("You are watching this match, and have no seat in it."))
