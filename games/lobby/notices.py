"""What people are told about a lobby."""

from collections.abc import Collection
from datetime import timedelta

from accounts.models import User
from accounts.notifications import outbox
from accounts.notifications.models import Notice
from games.matches.change import LockedMatch
from games.matches.notices import about_match
from games.models import Match

NO_HOLDS_FOR = timedelta(days=1)
"""For so long after somebody declines, the same sender's invitations reach their inbox alone."""


def expired(locked: LockedMatch) -> None:
    outbox.post([about_match(locked, seat.user, "lobby_expired") for seat in locked.match.roster])


def invited(locked: LockedMatch, people: Collection[User], *, by: User) -> None:
    match, notices = locked.match, []
    message = "invited_to_rematch" if match.rematch_of_id else "invited"
    message = "invited_to_rated" if match.rated else message
    declined = by.invitations_sent.filter(
        user__in=people, declined_at__gt=locked.now - NO_HOLDS_FOR
    )
    said_no = set(declined.values_list("user", flat=True))
    for user in people:
        notices.append(notice := about_match(locked, user, "invited", message=message, by=by.id))
        notice.routed = user.id in said_no
        notice.key, notice.expires_at = _invitation_key(match, user), match.due_at
    outbox.post(notices)


def withdraw_invitations(locked: LockedMatch, people: Collection[User]) -> None:
    for user in people:
        outbox.withdraw(user, _invitation_key(locked.match, user))
    take_names_out(locked, people)


def take_names_out(locked: LockedMatch, people: Collection[User]) -> None:
    """Nothing may link them to those whom their notices name, so no later erasure could."""
    outbox.take_names_out(Notice.objects.filter(user__in=people, match=locked.match.id))


def invitation_declined(locked: LockedMatch, *, by: User) -> None:
    outbox.post([about_match(locked, locked.match.host, "invitation_declined", by=by.id)])


def removed(locked: LockedMatch, user: User) -> None:
    outbox.post([about_match(locked, user, "removed")])


def _invitation_key(match: Match, user: User) -> str:
    return f"match/{match.id}/invited/{user.id}"
