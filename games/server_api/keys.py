"""Makes server keys, and checks the one that a request brings."""

import secrets
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext_noop as noop
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from accounts.devices.authentication import token_hash
from accounts.models import Device, ServerKey
from webapi.limits.rates import MINUTE, Limit
from webapi.problems import Unauthenticated

PREFIX = "turnpost_key_"
"""Lets a scanner for leaked secrets tell a key from other random text."""
CALLS = Limit("server_calls", 6000, noop("calls with this key"), MINUTE, is_frequent=True)


def create(name: str) -> str:
    """Make a key, and return the only copy of it."""
    key = PREFIX + secrets.token_hex(32)
    row = ServerKey(name=name, key_hash=Device.hash_token(key), ending=key[-4:])
    row.full_clean(exclude=["revoked_at"])
    row.save()
    return key


class _Studio(AnonymousUser):
    """A caller who has proven a key, and is no player."""

    @property
    def is_authenticated(self) -> Any:
        return True


class KeyAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[AnonymousUser, ServerKey]:
        given = token_hash(request.META.get("HTTP_AUTHORIZATION", ""))
        if not (key := ServerKey.objects.filter(key_hash=given, revoked_at=None).first()):
            raise Unauthenticated("This is no server key, or it has been revoked.")
        CALLS.take(by=key.id)
        return _Studio(), key


class KeyScheme(OpenApiAuthenticationExtension):
    target_class = KeyAuthentication
    name = "serverKey"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        about = "From `turnpost create_server_key`. Never put one in an app."
        return {"type": "http", "scheme": "bearer", "description": about}
