"""What people are told about a lobby."""

from collections.abc import Collection
from datetime import timedelta
from uuid import UUID

from django.utils.translation import gettext_noop as noop

from accounts.models import User
from accounts.notifications import outbox
from accounts.notifications.kinds import Text
from games.matches.change import LockedMatch
from games.models import Match
from games.notices.base import AboutAMatch, new_notice

INBOX_ONLY_FOR = timedelta(days=1)
"""How long after a refusal the same sender's invitations reach only that person's inbox."""

_INVITED = noop("You are invited to {game}")


class AboutALobby(AboutAMatch):
    android_channel = "invitations"


class Invited(AboutALobby, kw_only=True):
    name = "invited"
    texts = {
        name: Text(_INVITED, noop("{by} invites you to play {game}.")),
        "invited_to_rated": Text(_INVITED, noop("{by} invites you to a rated match of {game}.")),
        "invited_to_rematch": Text(_INVITED, noop("{by} invites you to a rematch of {game}.")),
    }

    by: UUID

    @staticmethod
    def key(match: Match, user: User) -> str:
        """Name the notice, which holds while the invitation is pending."""
        return f"match/{match.id}/invited/{user.id}"


class InvitationDeclined(AboutALobby, kw_only=True):
    name = "invitation_declined"
    texts = {
        name: Text(
            noop("An invitation to {game} was declined"),
            noop("{by} will not be joining you for {game}."),
        )
    }
    mediums = ("push",)

    by: UUID

    @staticmethod
    def key(match: Match, user: User) -> str:
        """Name the notice, which holds unless that person takes a seat after all."""
        return f"match/{match.id}/declined/{user.id}"


class Removed(AboutALobby):
    name = "removed"
    texts = {
        name: Text(
            noop("The host took back your seat for {game}"),
            noop("The host took back your seat for {game}."),
        ),
        "removed_for_vacation": Text(
            noop("Your seat for {game} was freed"),
            noop("Your seat for {game} was freed, since others were waiting and you are away."),
        ),
    }
    mediums = ("push",)


class LobbyExpired(AboutALobby):
    name = "lobby_expired"
    texts = {
        name: Text(
            noop("Your lobby for {game} has closed"),
            noop("Your lobby for {game} has closed, since the match did not start in time."),
        )
    }


class LobbyMerged(AboutALobby):
    name = "lobby_merged"
    texts = {
        name: Text(
            noop("You have a new lobby for {game}"),
            noop("Your lobby for {game} has joined another with the same settings."),
        )
    }
    mediums = ("push",)


def invited(locked: LockedMatch, people: Collection[User], *, by: User) -> None:
    match, notices = locked.match, []
    message = "invited_to_rematch" if match.rematch_of_id else "invited"
    message = "invited_to_rated" if match.rated else message
    declined = by.invitations_sent.filter(
        user__in=people, declined_at__gt=locked.now - INBOX_ONLY_FOR
    )
    said_no = set(declined.values_list("user", flat=True))
    for user in people:
        notice = new_notice(locked, user, Invited(by=by.id), message=message)
        notice.key, notice.expires_at = Invited.key(match, user), match.due_at
        notice.routed = user.id in said_no
        notices.append(notice)
    outbox.post(notices)


def withdraw_invitations(locked: LockedMatch, people: Collection[User]) -> None:
    for user in people:
        outbox.withdraw(user, Invited.key(locked.match, user))


def invitation_declined(locked: LockedMatch, *, by: User) -> None:
    key = InvitationDeclined.key(locked.match, by)
    outbox.post([new_notice(locked, locked.match.host, InvitationDeclined(by=by.id), key=key)])


def seated(locked: LockedMatch, user: User) -> None:
    if locked.match.roster:
        outbox.withdraw(locked.match.host, InvitationDeclined.key(locked.match, user))


def removed(locked: LockedMatch, user: User) -> None:
    outbox.post([new_notice(locked, user, Removed())])


def removed_for_vacation(locked: LockedMatch, user: User) -> None:
    outbox.post([new_notice(locked, user, Removed(), message="removed_for_vacation")])


def merged(locked: LockedMatch, people: Collection[User]) -> None:
    outbox.post([new_notice(locked, user, LobbyMerged()) for user in people])


def expired(locked: LockedMatch) -> None:
    outbox.post([new_notice(locked, seat.user, LobbyExpired()) for seat in locked.match.roster])
