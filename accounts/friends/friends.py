"""Making and ending friendships, which are mutual. The people are locked, with their families."""

from collections.abc import Collection, Mapping
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import codes
from accounts.friends import limits, notices
from accounts.hints import posting as hints
from accounts.models import FriendRequest, Friendship, User
from accounts.notifications import outbox
from accounts.uniqueness import draw_unused
from webapi.problems import NotFound


def code_of(user: User) -> str:
    return user.friend_code or _new_code(user.id, replace=False)


def replace_code(user: User) -> str:
    return _new_code(user.id, replace=True)


def children_among_friends(user_ids: Collection[UUID]) -> list[UUID]:
    """Find whom else to lock before ending friendships: `end` changes a child's code."""
    theirs = Friendship.objects.filter(user__in=user_ids).exclude(friend__guardian=None)
    return list(theirs.values_list("friend", flat=True))


def make(user: User, other: User, *, names: Mapping[User, str], by: User) -> Friendship:
    """Make two people friends, and give the user's side of it. `by` is whoever acts.

    `names` has the name for each of the two, which the other sees if they are a child.
    """
    now = timezone.now()
    for each in (user, other):
        limits.FRIENDS.require_room(held=each.friendships.count())
    for one, friend in ((other, user), (user, other)):
        name = names[friend] if one.is_child else ""
        made = one.friendships.create(friend=friend, name=name, created_at=now)
        one.friend_refusals.filter(other=friend).delete()
        drop_request(one, friend)
        notices.friend_added(one, friend=friend, by=by)
    _hint(user, other)
    return made


@transaction.atomic
def rename(child: User, friend_id: UUID, *, to: str) -> Friendship:
    """Change the name that a child sees for a friend."""
    friendship = child.friendships.filter(friend=friend_id).select_for_update().first()
    if friendship is None:
        raise NotFound(_("Your child has no such friend."))
    friendship.name = to
    friendship.save(update_fields=["name"])
    _hint(child)
    return friendship


def unfriend(user: User, other_id: UUID) -> list[User]:
    """End a friendship if there is one, in a transaction. Gives who has lost a friend."""
    people = User.objects.lock_with_families([user.id, other_id])
    if other_id in people and end(user, people[other_id]):
        outbox.withdraw_refused([user.id, other_id])
        return [user]
    return []


def end(user: User, other: User) -> bool:
    """End a friendship from the user's side, and say whether there was one."""
    both = Q(user=user, friend=other) | Q(user=other, friend=user)
    if not Friendship.objects.filter(both).delete()[0]:
        return False
    say_no(user, to=other)
    outbox.withdraw(user, notices.FriendAdded.key(user, other))
    if other.is_child:
        _retire_code(other)
        outbox.withdraw(other, notices.FriendAdded.key(other, user))
    _hint(user, other)
    return True


def drop_request(child: User, asker: User) -> bool:
    """Delete a request, with the notices of it, and say whether there was one."""
    if not FriendRequest.objects.filter(child=child, asker=asker).delete()[0]:
        return False
    outbox.withdraw(child, notices.FriendRequested.key(child, asker))
    _hint(child)
    return True


def say_no(user: User, *, to: User) -> None:
    """Keep somebody from asking again: with no code, or with the old one under any account."""
    user.friend_refusals.get_or_create(other=to)
    _retire_code(user)


def _retire_code(user: User) -> None:
    User.objects.filter(id=user.id).update(friend_code=None)


@transaction.atomic
def _new_code(user_id: UUID, *, replace: bool) -> str:
    user = User.objects.lock_active(user_id)
    if replace or not user.friend_code:
        user.friend_code = draw_unused(codes.new, lambda new: User.objects.filter(friend_code=new))
        user.save(update_fields=["friend_code"])
    return user.friend_code


def _hint(*people: User) -> None:
    """Post a hint for these people's families, since guardians see their children's friends."""
    ids = {id for user in people for id in user.family().values_list("id", flat=True)}
    hints.post(ids, resync=True)
