"""Blocking somebody, which also ends the invitations between the two."""

from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts import limits
from accounts.models import Block, User
from accounts.services import sessions
from games.models import Invitation
from games.services import invitations
from games.services.locking import locked, save_change
from webapi.problems import Forbidden


def block(*, user: User, other: User) -> None:
    if other == user:
        raise Forbidden("Only another person can be blocked.")
    with transaction.atomic():
        # An invitation that is being sent waits for this, or is found below.
        User.objects.lock_all([user.id, other.id])
        if not sessions.lock_active(user.id).blocks.filter(blocked=other).exists():
            limits.BLOCKS.require_room(held=user.blocks.count())
            Block.objects.create(user=user, blocked=other, created_at=timezone.now())

    for inviter, invitee in ((user, other), (other, user)):
        theirs = Q(sender=inviter) | Q(match__host=inviter)
        for invitation in invitee.invitations.filter(Invitation.PENDING, theirs):
            with locked(invitation.match_id) as match:
                invitations.settle(match, [invitee], Invitation.Status.WITHDRAWN)
                save_change(match, now=timezone.now())


def unblock(*, user: User, other_id: UUID) -> None:
    user.blocks.filter(blocked=other_id).delete()
