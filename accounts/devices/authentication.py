"""Finds the device, and so the user, that a bearer token names."""

from contextlib import suppress
from typing import TypeAlias

from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

import store
from accounts.devices import limits
from accounts.hints import revisions
from accounts.models import Device, User
from accounts.models.users import NAME_COLUMNS
from accounts.preferences import language
from webapi.database import OUTAGES
from webapi.problems import Unauthenticated

Lookup: TypeAlias = store.Select[Device]

_DEVICE = Device.objects.filter(
    token_hash=store.Parameter("token_hash", Device, "token_hash")
).select_related("user")
WHOLE = store.Select(_DEVICE)
_USE = ("last_seen_at", "missed_turn")
_PLAYER = [f"user__{name}" for name in ("is_active", "preferences", "seen_language", *NAME_COLUMNS)]
BRIEF = store.Select(_DEVICE.only(*_USE, *_PLAYER))
"""Loads only what it takes to treat the caller as a viewer."""
WITH_REVISION: Lookup = store.Select(
    _DEVICE.only(*_USE, *_PLAYER).annotate(revision=revisions.of_device_user())
)
"""Loads that and their revision, which a route must have before it reads anything else."""


def find_device(authorization: str, lookup: Lookup) -> Device:
    return require_live(lookup(token_hash=token_hash(authorization)))


def token_hash(authorization: str) -> str:
    match authorization.split():
        case [scheme, token] if scheme.lower() == "bearer" and token.isascii():
            return Device.hash_token(token)
    raise Unauthenticated("The Authorization header must read `Bearer <token>`.")


def require_live(found: list[Device]) -> Device:
    """Return the device that a lookup found, or refuse a dead token."""
    if not (found and found[0].user.is_active):
        raise Unauthenticated(_("This token is unknown or dead. Sign in again."))
    return found[0]


class BearerAuthentication(BaseAuthentication):
    def __init__(self, lookup: Lookup = WHOLE, *, is_optional: bool = False) -> None:
        # If the token `is_optional`, a dead one counts as none.
        self._lookup, self._is_optional = lookup, is_optional

    def authenticate(self, request: Request) -> tuple[User, Device] | None:
        if not (authorization := request.META.get("HTTP_AUTHORIZATION", "").strip()):
            return None
        try:
            device = find_device(authorization, self._lookup)
        except Unauthenticated:
            if self._is_optional:
                return None
            raise
        language.activate_chosen(device.user)
        limits.REQUESTS.take(by=device.id)
        device.note_use()
        language.note_seen(device.user, request.META.get("HTTP_ACCEPT_LANGUAGE", ""))
        device.user.calling_device = device.id
        return device.user, device


def activate_callers_language(request: Request) -> None:
    """Answer a public route in its caller's language, and ignore a token that fails."""
    with suppress(Unauthenticated, *OUTAGES):
        device = find_device(request.META.get("HTTP_AUTHORIZATION", ""), BRIEF)
        language.activate_chosen(device.user)


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "bearer"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
