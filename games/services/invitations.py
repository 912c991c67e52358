"""Holds seats of a locked lobby for named people."""

from collections.abc import Collection, Sequence
from datetime import datetime

from accounts.models import Block, User
from accounts.names import match_key, tidy
from games.models import Invitation, Match
from games.services import limits, notices
from games.services.locking import save_change
from webapi.problems import Forbidden, Invalid


def find_people(names: Sequence[str], *, sender: User) -> list[User]:
    """The people with these usernames, each once, locked together with the sender."""
    keys = [match_key(tidy(name).removeprefix("@")) for name in names]
    ids = User.objects.filter(username_key__in=keys).values_list("id", flat=True)
    locked = User.objects.lock_all([sender.id, *ids])
    active = {user.username_key: user for user in locked if user.is_active}
    kept_from = Block.kept_from(sender) if keys else set()
    for index, key in enumerate(keys):
        field = f"invite.{index}"
        if key not in active:
            raise Invalid.field(field, "unknown", f"No player is called {tidy(names[index])}.")
        if active[key] == sender:
            raise Invalid.field(field, "invalid", "You have a seat already.")
        if active[key].id in kept_from:
            raise Forbidden(f"{active[key].username} cannot be invited.")
    return [active[key] for key in dict.fromkeys(keys)]


def send(match: Match, people: Sequence[User], *, sender: User, now: datetime) -> None:
    """They and the sender are locked. Those who are seated or invited already are passed over."""
    people = [user for user in people if not match.is_for(user)]
    if not people:
        return
    if len(people) > match.free_seats:
        message = f"That needs {len(people)} free seats, and the match has {match.free_seats}."
        raise Invalid.field("invite", "max_length", message)
    held = sender.invitations_sent.filter(Invitation.PENDING).count()
    limits.PENDING_INVITATIONS.require_room(held=held, more=len(people))
    for user in people:
        limits.INVITATIONS.take(by=sender.id)
        _set(match, user, Invitation.Status.PENDING, sender=sender, now=now)
    match.invited = [*match.invited, *people]
    notices.invited(match, people, by=sender, now=now)
    save_change(match, now=now)


def settle(match: Match, people: Collection[User], status: Invitation.Status) -> None:
    """End those of these people's invitations that are pending. The caller saves the match."""
    if pending := [user for user in match.invited if user in people]:
        match.invitations.filter(user__in=pending).update(status=status)
        match.invited = [user for user in match.invited if user not in pending]
        notices.withdraw_invitations(match, pending)


def keep_out(match: Match, user: User, *, now: datetime) -> None:
    _set(match, user, Invitation.Status.REMOVED, sender=None, now=now)


def is_kept_out(match: Match, user: User) -> bool:
    return match.invitations.filter(user=user, status=Invitation.Status.REMOVED).exists()


def _set(match: Match, user: User, status: str, *, sender: User | None, now: datetime) -> None:
    columns = {"status": status, "sender": sender, "created_at": now}
    Invitation.objects.update_or_create(match=match, user=user, defaults=columns)
