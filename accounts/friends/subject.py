from typing import Annotated
from uuid import UUID

from django.db.models import Q
from msgspec import Meta, Struct

from accounts.contacts import names
from accounts.friends import friends, limits, notices
from accounts.models import Block, Device, FriendRefusal, FriendRequest, Friendship, User
from turnpost.subjects import Subject
from webapi.routing.schemas import Time


class ExportedBlock(Struct):
    player: UUID
    created_at: Time


class ExportedFriend(Struct):
    player: UUID
    created_at: Time
    name: Annotated[str | None, Meta(description="For a child, the name that they see.")]


class ExportedFriendRequest(Struct):
    child: UUID
    asker: UUID
    created_at: Time


class Export(Struct):
    blocks: list[ExportedBlock]
    friend_code: str | None
    friends: list[ExportedFriend]
    friend_requests: list[ExportedFriendRequest]
    friends_refused: Annotated[list[UUID], Meta(description="Or whose friendship you ended.")]


def export(user: User, asking: Device) -> Export:
    """Give the user's own choices. Who has blocked them is somebody else's."""
    # Who becomes a child's friend is for a guardian to decide.
    is_for_adult = not asking.user.is_child
    requests = user.friend_requests.all() | user.friend_requests_made.all() if is_for_adult else ()
    return Export(
        blocks=[ExportedBlock(b.blocked_id, b.created_at) for b in user.blocks.order_by("id")],
        friend_code=user.friend_code if is_for_adult else None,
        friends=[
            ExportedFriend(
                f.friend_id, f.created_at, str(names.seen(f.friend, by=user)) if f.name else None
            )
            for f in user.friendships.select_related("friend").order_by("id")
        ],
        friend_requests=[
            ExportedFriendRequest(r.child_id, r.asker_id, r.created_at) for r in requests
        ],
        friends_refused=[each.other_id for each in user.friend_refusals.order_by("id")],
    )


def erase(user: User) -> None:
    Block.objects.filter(Q(user=user) | Q(blocked=user)).delete()
    Friendship.objects.filter(Q(user=user) | Q(friend=user)).delete()
    for request in FriendRequest.objects.filter(Q(child=user) | Q(asker=user)):
        friends.drop_request(request.child, request.asker)
    FriendRefusal.objects.filter(Q(user=user) | Q(other=user)).delete()


SUBJECT = Subject(
    limits=[
        limits.WRONG_FRIEND_CODES,
        limits.WRONG_FRIEND_CODES_IN_ALL,
        limits.FRIEND_REQUESTS,
        limits.FRIENDS,
        limits.BLOCKS,
    ],
    notices=[notices.FriendAdded, notices.FriendRequested],
    export=export,
    erase_at_once=erase,
)
