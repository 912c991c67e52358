"""A code that takes an account to another device."""

from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import codes
from accounts.devices import sessions
from accounts.devices.sessions import WrongCredentials
from accounts.models import Device, FamilyCode, TransferCode, User
from accounts.sign_in import limits, passwords, sign_up_keys

LIFE = timedelta(minutes=10)


def make_code(*, device: Device, password: str | None) -> tuple[str, datetime]:
    """Make a transfer code, which replaces the device's last. Return it and its expiry."""
    sessions.require_adult(device.user)
    passwords.guard_way_in(device, password)
    # Longer than other codes, since a guess needs no token and may hit any account.
    code, expires_at = codes.new(groups=3), timezone.now() + LIFE
    with transaction.atomic():
        User.objects.lock_signed_in(device)
        columns = {"code_hash": codes.hashed(code), "expires_at": expires_at}
        TransferCode.objects.update_or_create(device=device, defaults=columns)
    return code, expires_at


def redeem(*, code: str, device_name: str, network: str, key: UUID | None) -> tuple[User, str]:
    """Sign in with a transfer code, or with the code that pairs a child's device."""
    hashes = codes.hashes(code)
    with limits.WRONG_TRANSFER_CODES.counting(WrongCredentials, by=network), transaction.atomic():
        if found := _use_transfer_code(hashes) or _use_pairing_code(hashes):
            user, issue = found
            issue |= {"key": key, "scope": hashes[0]}
            return user, sign_up_keys.add_device(user, name=device_name, **issue)
        for scope in hashes:
            if key and (earlier := sign_up_keys.admitted_with(key, scope=scope)):
                return earlier
        message = _("That code is wrong, used or more than ten minutes old. Make a new one.")
        raise WrongCredentials(message)


def _use_transfer_code(hashes: list[str]) -> tuple[User, dict[str, Any]] | None:
    live = TransferCode.objects.filter(code_hash__in=hashes, expires_at__gt=timezone.now())
    for user in User.objects.lock_all(list(live.values_list("device__user", flat=True))):
        if user.is_active and live.delete()[0]:
            return user, {}
    return None


def _use_pairing_code(hashes: list[str]) -> tuple[User, dict[str, Any]] | None:
    live = FamilyCode.objects.filter(code_hash__in=hashes, expires_at__gt=timezone.now())
    for child_id, guardian_id in live.exclude(child=None).values_list("child", "device__user"):
        if not (child := User.objects.lock(child_id)).is_active and not child.erased_at:
            raise sessions.AccountClosed
        if live.delete()[0]:
            return child, {"issued_by_id": guardian_id, "is_confirmed": True}
    return None
