"""What a lobby's host can do. Each but renewing the code can be sent twice."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from uuid import UUID

from django.utils.translation import gettext as _

from accounts.models import User
from games.lobby import invitations, join_codes, seating
from games.matches.access import require_open
from games.matches.change import LockedMatch
from games.matches.loading import require_visible
from games.matches.locking import lock
from games.matches.problems import TooFewPlayers
from games.matches.reading.table_names import name_at
from games.models import GameUnavailable, Invitation, Match
from games.notices import lobbies as notices
from webapi.problems import Forbidden


def start(*, match_id: UUID, user: User) -> Match:
    with _hosted(match_id, user, may_have_started=True) as locked:
        match = locked.match
        if match.version == 0:
            if len(match.roster) < (needed := match.rules.min_seats):
                text = _("{game} needs at least {least} players.")
                raise TooFewPlayers(text.format(game=_(match.rules.name), least=needed))
            seating.deal(locked)
        return match


def fill_with_bots(*, match_id: UUID, user: User, level: str) -> Match:
    with _hosted(match_id, user, may_have_started=True) as locked:
        match = locked.match
        if match.version == 0:
            seating.seat_bots(locked, match.free_seats, level=level)
        return match


def invite(*, match_id: UUID, user: User, names: Sequence[str]) -> Match:
    with _hosted(match_id, user) as locked:
        match = locked.match
        if not match.has_rules:
            raise GameUnavailable
        invitations.send(locked, invitations.find_people(names, sender=user), sender=user)
        return match


def withdraw_invitation(*, match_id: UUID, user: User, player_id: UUID) -> Match:
    with _hosted(match_id, user) as locked:
        _withdraw(locked, player_id)
        return locked.match


def remove(*, match_id: UUID, user: User, player_id: UUID) -> Match:
    """Take back a seat, whether it is taken or held."""
    with _hosted(match_id, user) as locked:
        match = locked.match
        if player_id == user.id:
            raise Forbidden(_("To give up your own seat, leave the match."))
        _withdraw(locked, player_id)
        if player := next((s.user for s in match.roster if s.user_id == player_id), None):
            invitations.keep_out(locked, player)
            seating.unseat(locked, player)
            notices.removed(locked, player)
        return match


def renew_code(*, match_id: UUID, user: User) -> Match:
    with _hosted(match_id, user) as locked:
        locked.match.join_code = join_codes.unused()
        return locked.match


@contextmanager
def _hosted(match_id: UUID, user: User, *, may_have_started: bool = False) -> Iterator[LockedMatch]:
    """Lock the user's own lobby. An action that starts it allows for being sent again."""
    with lock(match_id, by=user) as locked:
        require_visible(locked.match, viewer=user)
        if user.id != locked.match.host_id:
            name = name_at(locked.match, locked.match.host, viewer=user)
            raise Forbidden(_("Only the host, {name}, can do that.").format(name=name))
        if not (may_have_started and locked.match.version):
            require_open(locked.match)
        yield locked


def _withdraw(locked: LockedMatch, player_id: UUID) -> None:
    people = [each for each in locked.match.invited if each.id == player_id]
    invitations.end(locked, people, Invitation.Status.WITHDRAWN)
