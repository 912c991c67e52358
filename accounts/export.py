"""All that `accounts` holds on a user, for that user.

It leaves out the hashes of secrets, and what is another's: who blocked or reported them.
"""

from typing import Any
from uuid import UUID

from msgspec import Struct

from accounts import models
from accounts.api.shapes import Device, User
from accounts.notifications.preferences import Preferences
from webapi.schemas import Time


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


def account_fields(*, asking: models.Device) -> dict[str, Any]:
    user = asking.user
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
        "notices": [
            ExportedNotice(n.kind, n.match, n.body or n.subject, n.created_at, n.read)
            for n in user.notices.order_by("id")
        ],
        "blocks": [ExportedBlock(b.blocked_id, b.created_at) for b in user.blocks.order_by("id")],
        "reports": [
            ExportedReport(r.user_id, r.reason, r.match, r.created_at)
            for r in user.reports_made.order_by("id")
        ],
    }
