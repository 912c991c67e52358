"""What people, and children's guardians, are told about friends."""

from datetime import timedelta
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext_noop as noop

from accounts.models import User
from accounts.notifications import outbox
from accounts.notifications.kinds import Kind, Text

TOLD_ONCE_IN = timedelta(days=1)
"""The gap between notices of one friend, so that adding and removing them cannot pester."""


class FriendAdded(Kind):
    name = "friend_added"
    texts = {
        name: Text(noop("You have a new friend"), noop("{player} is now your friend.")),
        "childs_friend_added": Text(
            noop("Your child has a new friend"), noop("{player} is now a friend of {child}.")
        ),
    }
    mediums = ("push",)
    android_channel = "invitations"

    player: UUID
    child: UUID | None = None

    @staticmethod
    def key(user: User, friend: User) -> str:
        """Give the key, which goes when the user unfriends. A child's goes whoever ends it."""
        return f"friend/{user.id.hex}/{friend.id.hex}"


class FriendRequested(Kind):
    name = "friend_request"
    texts = {
        name: Text(
            noop("Somebody asks to be your child's friend"),
            noop("{player} asks to be a friend of {child}. Approve or refuse that under Family."),
        )
    }
    mail_waits = False
    android_channel = "invitations"

    player: UUID
    child: UUID

    @staticmethod
    def key(child: User, asker: User) -> str:
        """Give the key, which holds while the request waits."""
        return f"friend_request/{child.id.hex}/{asker.id.hex}"


def friend_added(user: User, *, friend: User, by: User) -> None:
    now, key, notices = timezone.now(), FriendAdded.key(user, friend), []
    told = user.notices.filter(key=key, withdrawn=False, created_at__gt=now - TOLD_ONCE_IN)
    if user != by and not told.exists():
        notices.append(outbox.new_notice(user, FriendAdded(friend.id), at=now, key=key))
    content, message = FriendAdded(friend.id, child=user.id), "childs_friend_added"
    notices += [
        outbox.new_notice(each, content, at=now, message=message, key=key, is_seen=each == by)
        for each in (user.guardians() if user.is_child else ())
    ]
    outbox.post(notices)


def friend_requested(child: User, *, asker: User) -> None:
    content, key = FriendRequested(asker.id, child.id), FriendRequested.key(child, asker)
    now = timezone.now()
    outbox.post([outbox.new_notice(each, content, at=now, key=key) for each in child.guardians()])
