"""A push address belongs to a device's session, and goes with it. A family can share one."""

import re
from datetime import datetime
from typing import Annotated, Literal

from django.db.models import Exists, QuerySet
from django.utils import timezone
from msgspec import Meta, Struct

from accounts.models import Device
from webapi.problems import Invalid

Text = Annotated[str, Meta(max_length=1000)]


class PushAddress(Struct):
    """FCM takes `token` or `fid`, an installation id. APNs takes `token`, in hex."""

    provider: Literal["fcm", "apns"]
    token: Text | None = None
    fid: Text | None = None
    environment: Annotated[
        Literal["production", "sandbox"] | None,
        Meta(description="For APNs. The default is `production`."),
    ] = None


def register(*, device: Device, form: PushAddress) -> None:
    """Replace the device's address, and take this one from any device outside the family."""
    address, variant = _apns(form) if form.provider == "apns" else _fcm(form)
    holders = Device.objects.filter(push_channel=form.provider, push_address=address)
    _keep_for(device, holders)
    Device.objects.filter(id=device.id).update(
        push_channel=form.provider,
        push_address=address,
        push_variant=variant,
        push_registered_at=timezone.now(),
    )
    # Another device may have registered it at the same moment. The later one has it.
    if latest := holders.order_by("push_registered_at", "id").last():
        earlier = holders.filter(push_registered_at__lte=latest.push_registered_at)
        _keep_for(latest, earlier.filter(Exists(holders.filter(id=latest.id))))


def unregister(*, device: Device) -> None:
    _clear(Device.objects.filter(id=device.id))


def retire(*, device: Device, dead_since: datetime) -> None:
    """Drop an address that its provider calls dead, unless one was registered since."""
    same = Device.objects.filter(id=device.id, push_address=device.push_address)
    # One that is locked may be signing out. If not, its next push retires it.
    free = same.filter(push_registered_at__lte=dead_since).select_for_update(skip_locked=True)
    _clear(Device.objects.filter(id__in=free.values("id")))


def _keep_for(device: Device, holders: QuerySet[Device]) -> None:
    relatives = device.user.family().exclude(id=device.user_id)
    _clear(holders.exclude(id=device.id).exclude(user__in=relatives))


def _clear(devices: QuerySet[Device]) -> None:
    devices.update(push_channel="", push_address=None, push_variant="", push_registered_at=None)


def _apns(form: PushAddress) -> tuple[str, str]:
    if form.fid is not None:
        raise Invalid.field("fid", "invalid", "Only FCM has installation ids.")
    # iOS prints a token in groups, between angle brackets.
    token = "".join((form.token or "").split()).strip("<>").lower()
    if not re.fullmatch(r"([0-9a-f]{2}){32,100}", token):
        raise Invalid.field("token", "invalid", "Expected 64 to 200 hexadecimal digits.")
    return token, form.environment or "production"


def _fcm(form: PushAddress) -> tuple[str, str]:
    if form.environment is not None:
        raise Invalid.field("environment", "invalid", "Only APNs has environments.")
    if (form.token is None) == (form.fid is None):
        raise Invalid.field("token", "invalid", "Give either `token` or `fid`.")
    field = "token" if form.fid is None else "fid"
    address = (form.token or form.fid or "").strip()
    if not re.fullmatch(r"[A-Za-z0-9_:.-]+", address):
        raise Invalid.field(field, "invalid", "Expected letters, digits and any of _ : . -")
    return address, field
