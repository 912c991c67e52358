from msgspec import Struct
from msgspec.structs import asdict

from accounts.devices import api, limits, sessions
from accounts.models import Device, User
from turnpost.subjects import Subject
from webapi.routing.routes import route


class ExportedDevice(api.Device):
    push_provider: str | None
    push_address: str | None


class Export(Struct):
    devices: list[ExportedDevice]


def export(user: User, asking: Device) -> Export:
    return Export([_exported(device, asking) for device in user.devices.order_by("created_at")])


def _exported(device: Device, asking: Device) -> ExportedDevice:
    return ExportedDevice(
        **asdict(api.Device.of(device, asking=asking)),
        push_provider=device.push_channel or None,
        push_address=device.push_address,
    )


SUBJECT = Subject(
    routes=[
        route("api/v1/me/devices", get=api.list_devices, delete=api.revoke_devices),
        route("api/v1/me/devices/<device>", delete=api.revoke_device),
    ],
    limits=[limits.REQUESTS, limits.DEVICES],
    export=export,
    erase_at_once=lambda user: sessions.sign_out_all(user=user),
)
