from typing import Annotated, TypeAlias
from uuid import UUID

from msgspec import Struct
from rest_framework.fields import BooleanField
from rest_framework.request import Request

from accounts import models
from accounts.devices import sessions
from accounts.devices.callers import Caller, CallingDevice
from accounts.schemas import DeviceName
from webapi.routing.inputs import Query, path_id
from webapi.routing.paging import CursorQuery, Next, newest_first, next_url
from webapi.routing.routes import operation
from webapi.routing.schemas import Time

DeviceId: TypeAlias = Annotated[UUID, path_id("device", of="device")]


class SignOutQuery(Struct, frozen=True):
    keep_current: Annotated[bool, BooleanField(default=False, help_text="Spare the one that asks.")]


class Device(Struct):
    """`last_seen_at` may be up to an hour behind. `current` marks the one that is asking."""

    id: UUID
    name: DeviceName
    created_at: Time
    last_seen_at: Time
    current: bool

    @classmethod
    def of(cls, device: models.Device, *, asking: models.Device) -> "Device":
        return cls(device.id, device.name, device.created_at, device.last_seen_at, device == asking)


class DevicePage(Struct):
    results: list[Device]
    next: Next


@operation("List the devices that are signed in, newest first", compress=True)
def list_devices(request: Request, asking: CallingDevice, query: Query[CursorQuery]) -> DevicePage:
    return page_of_devices(request, asking.user, query, asking=asking)


@operation("Sign them all out")
def revoke_devices(asking: CallingDevice, query: Query[SignOutQuery]) -> None:
    """The one that asks is spared if its token is the only way into the account."""
    is_spared = query.keep_current or not asking.user.can_sign_in_again
    sessions.sign_out_all(user=asking.user, keep=asking if is_spared else None)


@operation("Sign one out")
def revoke_device(user: Caller, device_id: DeviceId) -> None:
    sessions.sign_out(user=user, device_id=device_id)


def page_of_devices(
    request: Request, user: models.User, query: CursorQuery, *, asking: models.Device
) -> DevicePage:
    devices, more = newest_first(user.devices.all(), limit=query.limit, cursor=query.cursor)
    page = [Device.of(device, asking=asking) for device in devices]
    return DevicePage(page, next_url(request, "cursor", more))
