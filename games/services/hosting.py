"""What a lobby's host can do. Each but renewing the code can be sent twice."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from uuid import UUID

from django.utils import timezone

from accounts.models import Block, User
from games.models import Invitation, Match
from games.selectors.loading import require_visible
from games.services import invitations, join_codes, notices, seating
from games.services.access import require_open
from games.services.locking import locked, save_change
from games.services.refusals import TooFewPlayers
from webapi.problems import Forbidden


def start(*, match_id: UUID, user: User) -> Match:
    with _hosted(match_id, user) as match:
        if match.version == 0:
            require_open(match)
            if len(match.roster) < match.rules.min_seats:
                needed = match.rules.min_seats
                raise TooFewPlayers(f"{match.rules.name} needs at least {needed} players.")
            seating.deal(match, now=timezone.now())
        return match


def fill_with_bots(*, match_id: UUID, user: User) -> Match:
    with _hosted(match_id, user) as match:
        if match.version == 0:
            require_open(match)
            seating.seat_bots(match, match.free_seats, now=timezone.now())
        return match


def invite(*, match_id: UUID, user: User, names: Sequence[str]) -> Match:
    with _hosted(match_id, user) as match:
        require_open(match)
        people = invitations.find_people(names, sender=user)
        if match.visibility == Match.Visibility.PUBLIC:
            seated = {each.id for each in match.people}
            if unwelcome := [each for each in people if Block.kept_from(each) & seated]:
                raise Forbidden(f"{unwelcome[0].username} cannot be invited.")
        invitations.send(match, people, sender=user, now=timezone.now())
        return match


def withdraw_invitation(*, match_id: UUID, user: User, player_id: UUID) -> Match:
    with _hosted(match_id, user) as match:
        require_open(match)
        _withdraw(match, player_id)
        return match


def remove(*, match_id: UUID, user: User, player_id: UUID) -> Match:
    """Take back a seat, whether it is taken or held."""
    with _hosted(match_id, user) as match:
        require_open(match)
        if player_id == user.id:
            raise Forbidden("To give up your own seat, leave the match.")
        _withdraw(match, player_id)
        if player := next((s.user for s in match.roster if s.user_id == player_id), None):
            now = timezone.now()
            invitations.keep_out(match, player, now=now)
            seating.unseat(match, player, now=now)
            notices.removed(match, player, now=now)
        return match


def renew_code(*, match_id: UUID, user: User) -> Match:
    with _hosted(match_id, user) as match:
        require_open(match)
        match.join_code = join_codes.unused()
        save_change(match, "join_code", now=timezone.now())
        return match


@contextmanager
def _hosted(match_id: UUID, user: User) -> Iterator[Match]:
    with locked(match_id) as match:
        require_visible(match, viewer=user)
        if user.id != match.host_id:
            raise Forbidden(f"Only the host, {match.host.username}, can do that.")
        yield match


def _withdraw(match: Match, player_id: UUID) -> None:
    if people := [each for each in match.invited if each.id == player_id]:
        invitations.settle(match, people, Invitation.Status.WITHDRAWN)
        save_change(match, now=timezone.now())
