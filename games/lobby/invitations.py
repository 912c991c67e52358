"""Holds seats of a lobby for named people."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.contacts import names, refusals, rule
from accounts.models import User
from accounts.names.look_alikes import skeleton
from accounts.names.matching import match_key, tidy
from games.lobby import limits, rated
from games.matches.change import LockedMatch
from games.models import Invitation, Match
from games.notices import lobbies as notices
from webapi.problems import Invalid


def find_people(typed: Sequence[str], *, sender: User) -> list[User]:
    """Find the people with these names or ids, each once, and lock them with the sender."""
    ids = [_id_of(tidy(name).removeprefix("@"), sender) for name in typed]
    locked = User.objects.lock_all([sender.id, *filter(None, ids)])
    active = {user.id: user for user in locked if user.is_active}
    people = []
    for index, id in enumerate(ids):
        field = f"invite.{index}"
        if not (user := active.get(id) if id else None):
            message = _("No player is called {name}.").format(name=tidy(typed[index]))
            raise Invalid.field(field, "unknown", message)
        if user == sender:
            raise Invalid.field(field, "invalid", _("You have a seat already."))
        people.append(user)
    return list(dict.fromkeys(people))


def send(
    locked: LockedMatch, people: Sequence[User], *, sender: User, asker: User | None = None
) -> None:
    """Hold seats for people who are locked, as the sender is. Those at the table are passed over.

    A refusal is worded for `asker`, a guardian who acts for the sender.
    """
    match = locked.match
    people = [user for user in people if not match.is_for(user)]
    if not people:
        return
    for index, user in enumerate(people):
        present = [*match.people, *people[:index]]
        table = rule.Table(present, host=match.host, is_public=match.is_public)
        refusals.require_seat(user, table, invited_by=sender, asker=asker or sender)
    # Only now, or a stranger would learn who is a child.
    rated.require_no_child(match, people, field="invite")
    if len(people) > match.free_seats:
        message = ngettext(
            "That needs {count} free seat, and the match has {free}.",
            "That needs {count} free seats, and the match has {free}.",
            len(people),
        ).format(count=len(people), free=match.free_seats)
        raise Invalid.field("invite", "max_length", message)
    held = sender.invitations_sent.filter(Invitation.PENDING).count()
    limits.PENDING_INVITATIONS.require_room(held=held, more=len(people))
    for user in people:
        limits.INVITATIONS.take(by=sender.id)
        _set(locked, user, Invitation.Status.PENDING, sender=sender)
    match.invited = [*match.invited, *people]
    notices.invited(locked, people, by=sender)


def end(locked: LockedMatch, people: Collection[User], status: Invitation.Status) -> None:
    """Give a final status to those of these people's invitations that are pending."""
    match = locked.match
    if pending := [user for user in match.invited if user in people]:
        locked.unsaved.ended_invitations |= {user.id: status for user in pending}
        match.invited = [user for user in match.invited if user not in pending]
        match.merge_tried_at = None
        notices.withdraw_invitations(locked, pending)


def keep_out(locked: LockedMatch, user: User) -> None:
    _set(locked, user, Invitation.Status.REMOVED, sender=None)


def is_kept_out(match: Match, user: User) -> bool:
    return kept_out(match).filter(id=user.id).exists()


def kept_out(match: Match) -> QuerySet[User]:
    """Find the people whom the host has removed, and not invited since."""
    removed = match.invitations.filter(status=Invitation.Status.REMOVED)
    return User.objects.filter(id__in=removed.values("user"))


def _set(locked: LockedMatch, user: User, status: str, *, sender: User | None) -> None:
    locked.unsaved.invitations.append(
        Invitation(
            match=locked.match, user=user, status=status, sender=sender, created_at=locked.now
        )
    )


def _id_of(name: str, sender: User) -> UUID | None:
    """Find whom a name means: by the name shown, then the one that signs in, then as an id."""
    id = None
    with suppress(ValueError):
        id = UUID(name)
    # Else a stranger who took a friend's id as a name would get that friend's invitations.
    if id and id in rule.company_of(sender):
        return id
    key = match_key(name)
    found = User.objects.filter(Q(username_key=key) | Q(generated_skeleton=skeleton(key.title())))
    # A child knows people by names that nobody else does.
    close = User.objects.filter(id__in=rule.company_of(sender)) if sender.is_child else ()
    for named in (
        [user for user in close if match_key(str(names.seen(user, by=sender))) == key],
        [user for user in found if match_key(names.seen(user, by=sender).username) == key],
        [user for user in found if key in (user.username_key, match_key(user.generated_name))],
    ):
        if len(named) > 1 and named[0] in close:
            message = _("More than one of your friends is called {name}.").format(name=name)
            raise Invalid.field("invite", "ambiguous", message)
        if named:
            return named[0].id
    return id
