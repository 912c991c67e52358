"""A push address belongs to one device's session, and goes with it."""

import re
from datetime import datetime
from typing import Annotated, Literal

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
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
    """Replaces the device's address, and takes this one from whichever device had it."""
    address, variant = _apns(form) if form.provider == "apns" else _fcm(form)
    while True:
        try:
            with transaction.atomic():
                _clear(Device.objects.filter(push_channel=form.provider, push_address=address))
                Device.objects.filter(id=device.id).update(
                    push_channel=form.provider,
                    push_address=address,
                    push_variant=variant,
                    push_registered_at=timezone.now(),
                )
                return
        except IntegrityError:
            continue  # Another device registered it at the same moment; the later one has it.


def unregister(*, device: Device) -> None:
    _clear(Device.objects.filter(id=device.id))


def retire(*, device: Device, dead_since: datetime) -> None:
    """Drop an address that its provider calls dead, unless one was registered since."""
    same = Device.objects.filter(id=device.id, push_address=device.push_address)
    _clear(same.filter(push_registered_at__lte=dead_since))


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
