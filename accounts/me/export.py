"""All that `accounts` holds on a user, for that user.

It leaves out the hashes of secrets, and what is another's: who blocked or reported them. It also
leaves out what a child has reported of a guardian, who can get the child's token.
"""

from typing import Annotated, Any
from uuid import UUID

from msgspec import Meta, Struct

from accounts import models
from accounts.contacts import names
from accounts.notifications import kinds, wording
from accounts.preferences.choices import Preferences
from accounts.schemas import Device, Identity, User
from webapi.routing.paging import in_batches
from webapi.routing.schemas import Time


class ExportedDevice(Device):
    push_provider: str | None
    push_address: str | None


class ExportedNotice(Struct):
    kind: str
    match: UUID | None
    text: str
    created_at: Time
    read: bool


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


class ExportedReport(Struct):
    player: UUID
    reason: str
    match: UUID | None
    created_at: Time


class AccountExport(Struct):
    user: User
    preferences: Preferences
    devices: list[ExportedDevice]
    notices: list[ExportedNotice]
    blocks: list[ExportedBlock]
    reports: list[ExportedReport]
    generated_name: str
    former_names: list[str]
    children: Annotated[list[UUID], Meta(description="Each has an export of their own.")]
    identities: list[Identity]
    friend_code: str | None
    friends: list[ExportedFriend]
    seen_language: Annotated[str, Meta(description="The one that your app last asked for.")]
    guardians: Annotated[list[UUID], Meta(description="Those of your family, yourself aside.")]
    friend_requests: list[ExportedFriendRequest]
    friends_refused: Annotated[list[UUID], Meta(description="Or whose friendship you ended.")]


def account_fields(user: models.User, *, asking: models.Device) -> dict[str, Any]:
    # Who becomes a child's friend is for a guardian to decide.
    is_for_adult = not asking.user.is_child
    requests = user.friend_requests.all() | user.friend_requests_made.all() if is_for_adult else ()
    silent = [kind.name for kind in kinds.all_kinds() if kind.is_silent]
    return {
        "user": User.of(user),
        "preferences": Preferences.of(user),
        "devices": [
            ExportedDevice(
                *(d.id, d.name, d.created_at, d.last_seen_at, d == asking),
                *(d.push_channel or None, d.push_address),
            )
            for d in user.devices.order_by("created_at")
        ],
        "notices": (
            ExportedNotice(n.kind, n.match, words.body, n.created_at, n.read)
            for batch in in_batches(user.notices.exclude(kind__in=silent).order_by("id"), 1000)
            for n, words in zip(batch, wording.of(list(batch)), strict=True)
        ),
        "blocks": [ExportedBlock(b.blocked_id, b.created_at) for b in user.blocks.order_by("id")],
        "generated_name": user.generated_name,
        "former_names": [former.name for former in user.former_names.order_by("id")],
        "children": [child.id for child in user.children() if user.is_guardian],
        "guardians": [each.id for each in user.guardians() if each != user],
        "friend_requests": [
            ExportedFriendRequest(r.child_id, r.asker_id, r.created_at) for r in requests
        ],
        "friends_refused": [each.other_id for each in user.friend_refusals.order_by("id")],
        "identities": [Identity.of(each) for each in user.identities.order_by("id")],
        "friend_code": user.friend_code if is_for_adult else None,
        "seen_language": user.seen_language,
        "friends": [
            ExportedFriend(
                f.friend_id, f.created_at, str(names.seen(f.friend, by=user)) if f.name else None
            )
            for f in user.friendships.select_related("friend").order_by("id")
        ],
        "reports": [
            ExportedReport(r.user_id, r.reason, r.match, r.created_at)
            for r in user.reports_made.filter(is_confidential=False).order_by("id")
        ],
    }
