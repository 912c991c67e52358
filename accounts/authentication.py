from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from accounts import limits
from accounts.models import Device, User
from webapi import sql
from webapi.problems import Unauthenticated

_DEVICE = sql.Select(Device, by="token_hash", join="user")
_DEVICE_IN_BRIEF = sql.Select(
    Device,
    by="token_hash",
    join="user",
    only={Device: ("id", "user", "last_seen_at"), User: ("id", "is_active")},
)


class BearerAuthentication(BaseAuthentication):
    def __init__(self, *, in_brief: bool = False) -> None:
        """`in_brief` is for a route that needs nothing of the caller but their id."""
        self._find = _DEVICE_IN_BRIEF if in_brief else _DEVICE

    def authenticate(self, request: Request) -> tuple[User, Device] | None:
        match request.META.get("HTTP_AUTHORIZATION", "").split():
            case []:
                return None
            case [scheme, token] if scheme.lower() == "bearer" and token.isascii():
                found = self._find(Device.hash_token(token))
                if not (found and (device := found[0]).user.is_active):
                    raise Unauthenticated("This token is unknown or dead. Sign in again.")
                limits.REQUESTS.take(by=device.id)
                device.note_use()
                return device.user, device
        raise Unauthenticated("The Authorization header must read `Bearer <token>`.")


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "bearer"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


def caller(request: Request) -> User:
    """The signed-in user, on a route that requires one."""
    assert isinstance(request.user, User)
    return request.user


def calling_device(request: Request) -> Device:
    assert isinstance(request.auth, Device)
    return request.auth
