"""What the account routes share."""

from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct
from rest_framework.request import Request

from accounts import models
from accounts.names import tidy
from webapi.schemas import Time

Name = Annotated[str, Meta(min_length=1, max_length=300, examples=["ada"])]
Password = Annotated[str, Meta(min_length=1, max_length=1000, examples=["plum-kettle-42"])]
Address = Annotated[str, Meta(max_length=300, examples=["ada@example.com"])]
DeviceName = Annotated[str, Meta(max_length=60, examples=["Kitchen tablet"])]

# Android names Linux too, and an iPhone names a Mac.
PLATFORMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")


class User(Struct):
    """`email` is the address given last. Mail goes to `verified_email`, the last one proven."""

    id: UUID
    username: Name
    email: Address | None
    created_at: Time
    guest: bool
    email_verified: Annotated[bool, Meta(examples=[True])]
    verified_email: Address | None

    @classmethod
    def of(cls, user: models.User) -> "User":
        return cls(
            user.id,
            user.username,
            user.email or None,
            user.created_at,
            user.is_guest,
            user.email_is_verified,
            user.verified_email or None,
        )


class Session(Struct):
    """The server keeps only a hash of the token."""

    token: Annotated[str, Meta(examples=["3q2-7wEXAMPLEtokenEXAMPLEtokenEXAMPLEtoken0"])]
    user: User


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


def device_name(request: Request, given: str | None) -> str:
    """The name that the app gave, or else only the platform from its User-Agent."""
    agent = request.headers.get("User-Agent", "")
    platform = next((name for name in PLATFORMS if name in agent), models.Device.UNNAMED)
    return tidy(given or "")[:60] or platform
