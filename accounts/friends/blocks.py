"""Blocking somebody, which ends all that was between the two families."""

from collections.abc import Collection
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.contacts import rule
from accounts.friends import friends, limits
from accounts.hints import posting as hints
from accounts.models import Block, User
from accounts.notifications import outbox
from webapi.problems import Forbidden


def block(*, user: User, other: User) -> list[User]:
    """Block somebody, in a transaction. Gives the user's family, who may have to leave tables."""
    if other == user:
        raise Forbidden(_("Only another person can be blocked."))
    # A seat or an invitation that is being given waits for this, or is found afterwards.
    people = User.objects.lock_with_families([user.id, other.id])
    user, other = User.objects.lock_with_other(user.id, other.id)
    if other.looks_after(user):
        raise Forbidden(_("You cannot block your grown-up. If something is wrong, report it."))
    if not user.blocks.filter(blocked=other).exists():
        limits.BLOCKS.require_room(held=user.blocks.count())
        Block.objects.create(user=user, blocked=other, created_at=timezone.now())
        User.objects.filter(id=user.id).update(has_blocked=True)
        hints.post([user.id], resync=True)
    cut_ties(family := list(user.family()))
    outbox.withdraw_refused(people)
    return family


@transaction.atomic
def unblock(*, user: User, other_id: UUID) -> None:
    user = User.objects.lock_active(user.id)
    if user.blocks.filter(blocked=other_id).delete()[0]:
        User.objects.filter(id=user.id).update(has_blocked=user.blocks.exists())
        hints.post([user.id], resync=True)


def cut_ties(people: Collection[User]) -> None:
    """End these locked people's friendships and requests with anybody who is kept from them."""
    for user in people:
        kept_from = rule.kept_from(user)
        for friendship in user.friendships.filter(friend__in=kept_from).select_related("friend"):
            friends.end(user, friendship.friend)
        for request in user.friend_requests.filter(asker__in=kept_from).select_related("asker"):
            friends.drop_request(user, request.asker)
            friends.say_no(user, to=request.asker)
        for made in user.friend_requests_made.filter(child__in=kept_from).select_related("child"):
            friends.drop_request(made.child, user)
