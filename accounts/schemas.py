"""The structs and field types that the routes of several subjects share."""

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
Avatar = Annotated[
    str, Meta(max_length=300, description="One of the `avatars` in `/meta`.", examples=["otter"])
]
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
    avatar: Avatar | None

    @classmethod
    def of(cls, user: models.User) -> "User":
        latest_first = F("terms_accepted_at").desc(nulls_last=True)
        adult = (user.is_child and user.guardians().order_by(latest_first).first()) or user
        return cls(
            id=user.id,
            username=user.username,
            email=user.email or None,
            created_at=user.created_at,
            guest=user.is_guest,
            email_verified=user.email_is_verified,
            verified_email=user.verified_email or None,
            shown_as=user.shown_as,
            name_problem=user.name_problem,
            name_locked=user.name_locked,
            guardian=user.guardian_id,
            nickname=user.nickname or None,
            terms_version=adult.terms_version or None,
            terms_accepted_at=adult.terms_accepted_at,
            has_password=user.has_usable_password(),
            quiet_hours_locked=user.quiet_hours_locked,
            avatar=user.shown_avatar,
        )


class Confirmation(Struct):
    """`password` is needed if the account has one."""

    password: Password | None = None


class Session(Struct):
    """The server keeps only a hash of the token."""

    token: Annotated[str, Meta(examples=["3q2-7wEXAMPLEtokenEXAMPLEtokenEXAMPLEtoken0"])]
    user: User


def device_name(request: Request, given: str | None) -> str:
    """Return the name that the app gave, or else only the platform from its User-Agent."""
    agent = request.headers.get("User-Agent", "")
    platform = next((name for name in PLATFORMS if name in agent), models.Device.UNNAMED)
    return tidy_device_name(given, default=platform)


def tidy_device_name(given: str | None, *, default: str = models.Device.UNNAMED) -> str:
    return tidy(given or "")[:60] or default
