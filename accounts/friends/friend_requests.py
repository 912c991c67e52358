"""Asking for a friendship. It takes a yes for each side, and a child's comes from a guardian.

Typing a code is a yes, and so is an adult's handing out theirs.
"""

from collections.abc import Collection
from typing import TypeAlias
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import codes
from accounts.contacts import names, rule
from accounts.contacts.rule import Way
from accounts.friends import friends, limits, notices
from accounts.models import FriendRequest, Friendship, User
from accounts.models.user_locks import require_active
from accounts.notifications import outbox
from webapi.problems import Invalid, NotFound

Outcome: TypeAlias = tuple[Friendship | FriendRequest, bool]
"""The user's side of the friendship, or the request that waits; and whether it is new."""


def ask_by_code(*, user: User, code: str, by: User, name: str | None, network: str) -> Outcome:
    """Ask a code's owner. `by` typed it: the user, or a guardian, who may choose the `name`."""
    code = codes.normalize(code)
    with (
        limits.WRONG_FRIEND_CODES_IN_ALL.counting(NotFound, by=network),
        limits.WRONG_FRIEND_CODES.counting(NotFound, by=by.id),
        transaction.atomic(),
    ):
        owners = User.objects.filter(friend_code=code).values_list("id", flat=True)
        user, by, people = _lock(user, by, list(owners))
        owner = next((each for each in people.values() if each.friend_code == code), None)
        # Somebody who is blocked is not told so.
        if owner is None or not _may_befriend(user, owner):
            raise NotFound(_("Nobody has that friend code."))
        if owner == user:
            raise Invalid.field("code", "invalid", _("That is your own code. Give it to a friend."))
        return _ask(user, owner, by=by, name=name)


@transaction.atomic
def ask_family_friend(*, child: User, other_id: UUID, by: User, name: str | None) -> Outcome:
    """Ask for a child with no code, if the other is a friend of somebody in the family."""
    child, by, people = _lock(child, by, [other_id])
    is_known = Friendship.objects.filter(user__in=child.family(), friend=other_id).exists()
    if not (is_known and _needs_no_code(child, people[other_id])):
        raise NotFound(_("Ask that player for their friend code."))
    other = people[other_id]
    return _ask(child, other, by=by, name=name or str(names.seen(other, by=by, about=child)))


@transaction.atomic
def approve(
    *, child: User, asker_id: UUID, by: User, name: str | None, siblings: bool | Collection[UUID]
) -> tuple[Friendship, bool]:
    """Approve a request, for some or all of the child's siblings too. It can be sent twice.

    If the asker is a child, their guardian has agreed to this child alone, and is asked in turn.
    """
    child, by, people = _lock(child, by, [asker_id])
    others = _siblings(child, people.values(), siblings)
    if friendship := child.friendships.filter(friend=asker_id).first():
        is_new, friendship = False, friends.rename(child, asker_id, to=name or friendship.name)
    elif (request := child.friend_requests.filter(asker=asker_id).first()) and _may_befriend(
        child, people[asker_id]
    ):
        is_new, friendship = True, _accept(request, child, people[asker_id], by=by, name=name)
    else:
        raise NotFound(_("That player has no request waiting."))
    for sibling in others:
        if _needs_no_code(sibling, people[asker_id]):
            _ask(sibling, people[asker_id], by=by, name=friendship.name)
    return friendship, is_new


def refuse(*, child: User, asker_id: UUID, by: User) -> list[User]:
    """Refuse a request without telling the asker. Others who had the same code still wait.

    Call it in a transaction. It gives who may have lost a clubmate by it.
    """
    child, by, people = _lock(child, by, [asker_id])
    if not (asker_id in people and friends.drop_request(child, people[asker_id])):
        return []
    friends.say_no(child, to=people[asker_id])
    outbox.withdraw_refused([child.id, asker_id])
    return [child]


def leave_waiting(
    *, child: User, asker: User, name_of_asker: str, name_of_child: str
) -> FriendRequest:
    """Store a request, and tell the child's guardians."""
    request = FriendRequest.objects.create(
        child=child,
        asker=asker,
        name_of_asker=name_of_asker,
        name_of_child=name_of_child,
        created_at=timezone.now(),
    )
    notices.friend_requested(child, asker=asker)
    return request


def _ask(user: User, other: User, *, by: User, name: str | None) -> Outcome:
    if known := user.friendships.filter(friend=other).first():
        return known, False
    if crossing := user.friend_requests.filter(asker=other).first():
        return _accept(crossing, user, other, by=by, name=name), True
    offered = {user: names.offered(user), other: name or names.offered(other)}
    if not other.is_child or by.looks_after(other):
        return friends.make(user, other, names=offered, by=by), True
    if waiting := other.friend_requests.filter(asker=user).first():
        waiting.name_of_child = name or waiting.name_of_child
        waiting.save(update_fields=["name_of_child"])
        return waiting, False
    limits.FRIEND_REQUESTS.take(by=other.id)
    request = leave_waiting(
        child=other, asker=user, name_of_asker=offered[user], name_of_child=offered[other]
    )
    return request, True


def _accept(
    request: FriendRequest, child: User, asker: User, *, by: User, name: str | None
) -> Friendship:
    agreed = {asker: name or request.name_of_asker, child: request.name_of_child}
    return friends.make(child, asker, names=agreed, by=by)


def _may_befriend(user: User, other: User) -> bool:
    return user.is_active and other.is_active and rule.may_reach(user, other, Way.BEFRIEND)


def _needs_no_code(child: User, other: User) -> bool:
    has_said_no = other.friend_refusals.filter(other__in=child.family()).exists()
    return other != child and not has_said_no and _may_befriend(child, other)


def _siblings(child: User, people: Collection[User], chosen: bool | Collection[UUID]) -> list[User]:
    children = {each.id: each for each in people if each.is_child and each.is_family_of(child)}
    if isinstance(chosen, bool):
        chosen = list(children) if chosen else []
    if not children.keys() >= set(chosen):
        raise Invalid.field("siblings", "unknown", _("You have no such child."))
    return [children[id] for id in dict.fromkeys(chosen) if id != child.id]


def _lock(user: User, by: User, others: Collection[UUID]) -> tuple[User, User, dict[UUID, User]]:
    """Lock and reread the user and whoever acts for them, since the family may have changed."""
    people = User.objects.lock_with_families([user.id, by.id, *others])
    by = require_active(people.get(by.id))
    if user != by and not (user.id in people and by.looks_after(people[user.id])):
        raise NotFound(_("You have no such child."))
    return people[user.id], by, people
