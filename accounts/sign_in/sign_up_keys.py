"""Makes a request that gives a first token safe to send again. Its key is then a credential.

A child's key works only with its `scope`, the guardian's id, and a transfer's only with the code.
"""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from accounts import keyed_hashes
from accounts.devices import sessions
from accounts.models import Device, User

HONOURED_FOR = timedelta(minutes=10)
FEWEST_DIGITS = 8
"""How many different digits a key needs. A random UUID has more, and a placeholder fewer."""


def parse(given: str) -> UUID | None:
    """Read an `Idempotency-Key`, and ignore any that somebody else might send too."""
    try:
        key = UUID(given)
    except ValueError:
        return None
    return key if key.version == 4 and len(set(key.hex)) >= FEWEST_DIGITS else None


def admitted_with(key: UUID, *, scope: str = "") -> tuple[User, str] | None:
    """Find the user and the token that a recent request with this key was given."""
    devices = Device.objects.filter(_honoured(scope), sign_up_key_hash=_hash(key, scope))
    if device := devices.select_related("user").first():
        for token in _tokens(device, key):
            if Device.hash_token(token) == device.token_hash:
                return device.user, token
        devices.update(sign_up_key_hash=None)  # It was made with a SECRET_KEY that is gone.
    return None


def add_device(user: User, *, name: str, key: UUID | None, scope: str = "", **issue: Any) -> str:
    """Sign a device in, and give its token. A `key` that is in use raises `IntegrityError`."""
    if key is None:
        return sessions.add_device(user, name=name, **issue)
    device = Device(user=user, name=name, sign_up_key_hash=_hash(key, scope), **issue)
    same = Device.objects.filter(sign_up_key_hash=device.sign_up_key_hash)
    same.exclude(_honoured(scope)).update(sign_up_key_hash=None)
    device.token_hash = Device.hash_token(token := _tokens(device, key)[0])
    sessions.note_sign_in(user)
    device.save(force_insert=True)
    return token


def _hash(key: UUID, scope: str) -> str:
    return Device.hash_token(f"{scope}{key.hex}")


def _honoured(scope: str) -> Q:
    is_live = Q(created_at__gt=timezone.now() - HONOURED_FOR, user__is_active=True)
    return is_live if scope else is_live & Q(user__is_guest=True)


def _tokens(device: Device, key: UUID) -> list[str]:
    """Make the device's token, under each of the server's keys, so that it need not be stored."""
    return keyed_hashes.under_each_key("guest token", f"{device.id}/{key}")
