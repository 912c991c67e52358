"""What the account routes share."""

from typing import Annotated, get_args
from uuid import UUID

from django.db.models import F
from msgspec import Meta, Struct
from rest_framework.request import Request

from accounts import models
from accounts.names import words
from accounts.names.matching import tidy
from webapi.routing.schemas import Time

Name = Annotated[str, Meta(min_length=1, max_length=300, examples=["ada"])]
Password = Annotated[str, Meta(min_length=1, max_length=1000, examples=["plum-kettle-42"])]
Address = Annotated[str, Meta(max_length=300, examples=["ada@example.com"])]
DeviceName = Annotated[str, Meta(max_length=60, examples=["Kitchen tablet"])]
_NAME_PROBLEMS = [*get_args(words.Problem), "look_alike", "generated_only"]
NameProblem = Annotated[str, Meta(extra_json_schema={"enum": _NAME_PROBLEMS})]

# Android names Linux too, and an iPhone names a Mac.
PLATFORMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")


class User(Struct):
    """`email` is the address given last. Mail goes to `verified_email`, the last one proven.

    Other people see you as `shown_as`. `name_problem` says why, if that is not your `username`.
    """

    id: UUID
    username: Name
    email: Address | None
    created_at: Time
    guest: bool
    email_verified: Annotated[bool, Meta(examples=[True])]
    verified_email: Address | None
    shown_as: Name
    name_problem: NameProblem | None
    name_locked: Annotated[
        bool, Meta(description="Staff chose the name, and you cannot change it.")
    ]
    guardian: Annotated[UUID | None, Meta(description="A child's first guardian.", examples=[None])]
    nickname: Annotated[str | None, Meta(examples=[None])]
    terms_version: Annotated[
        str | None, Meta(description="The last accepted, by you or a guardian.")
    ]
    terms_accepted_at: Time | None
    has_password: bool
    quiet_hours_locked: Annotated[
        bool, Meta(description="A guardian set them, so you cannot change them or your time zone.")
    ]

    @classmethod
    def of(cls, user: models.User) -> "User":
        latest_first = F("terms_accepted_at").desc(nulls_last=True)
        adult = (user.is_child and user.guardians().order_by(latest_first).first()) or user
        return cls(
            user.id,
            user.username,
            user.email or None,
            user.created_at,
            user.is_guest,
            user.email_is_verified,
            user.verified_email or None,
            user.shown_as,
            user.name_problem,
            user.name_locked,
            user.guardian_id,
            user.nickname or None,
            adult.terms_version or None,
            adult.terms_accepted_at,
            user.has_usable_password(),
            user.quiet_hours_locked,
        )


class Identity(Struct):
    """`subject` is the provider's id for you."""

    provider: Annotated[str, Meta(extra_json_schema={"enum": models.Identity.Provider.values})]
    subject: str
    created_at: Time

    @classmethod
    def of(cls, identity: models.Identity) -> "Identity":
        return cls(identity.provider, identity.subject, identity.created_at)


class Confirmation(Struct):
    """`password` is needed if the account has one."""

    password: Password | None = None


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
