"""Signing devices in and out."""

import secrets
from datetime import datetime
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from accounts.devices import limits
from accounts.models import Device, User
from accounts.models.devices import TOKEN_LIFE
from webapi.problems import Forbidden, NotFound, Unauthenticated


class WrongCredentials(Unauthenticated):
    """That username and password do not match an account."""

    code = "wrong_credentials"

    def __init__(self, detail: str = "") -> None:
        super().__init__(detail or _("That username and password do not match an account."))


class AccountClosed(WrongCredentials):
    """Only for somebody who has proven that the account is theirs."""

    def __init__(self) -> None:
        super().__init__(_("This account has been closed."))
        self.reason = "account_closed"


def add_device(user: User, *, name: str, **issue: Any) -> str:
    """Sign a device in, and give its token. `issue` is a child's `issued_by` and `is_confirmed`."""
    token = secrets.token_urlsafe(32)
    note_sign_in(user)
    Device.objects.create(user=user, token_hash=Device.hash_token(token), name=name, **issue)
    return token


def note_sign_in(user: User) -> None:
    """Count a sign-in as use, and sign out the idlest devices.

    A refusal would lock out somebody who has lost old phones.
    """
    user.note_use()
    ids = user.devices.order_by("-last_seen_at").values_list("id", flat=True)
    if idlest := list(ids[limits.DEVICES.most - 1 :]):
        Device.sign_out(user.devices.filter(id__in=idlest))


def sign_out(*, user: User, device_id: UUID) -> None:
    devices = user.devices.filter(id=device_id)
    if not devices.exists():
        raise NotFound(_("You have no such device. It may be signed out already."))
    Device.sign_out(devices)


def sign_out_all(*, user: User, keep: Device | None = None) -> None:
    """Sign a user out everywhere, and with them the children's tokens that needed no password."""
    devices = Device.dependent_on(user.id)
    Device.sign_out(devices.exclude(id=keep.id) if keep else devices)
    end_admin_sessions(user)


def deactivate(user: User) -> None:
    """Shut a locked user out. Their children stay signed in, and play on within the family."""
    user.is_active = False
    user.save(update_fields=["is_active"])
    Device.sign_out(user.devices.all())
    end_admin_sessions(user)


def end_admin_sessions(user: User) -> None:
    user.session_salt = secrets.token_hex(8)
    User.objects.filter(id=user.id, erased_at=None).update(session_salt=user.session_salt)


def expire_unused(user: User, *, now: datetime, keep_last_until: datetime | None) -> None:
    """Sign out a locked user's idle devices. The one that was used last can be kept."""
    for place, device in enumerate(user.devices.order_by("-last_seen_at")):
        if device.expires_at <= now:
            until = device.last_seen_at + TOKEN_LIFE
            if place == 0 and keep_last_until:
                until = max(until, keep_last_until)
            row = user.devices.filter(id=device.id)
            if until > now:
                row.update(expires_at=until)
            else:
                Device.sign_out(row)


def require_adult(user: User) -> User:
    if user.is_child:
        raise Forbidden(_("A child's account cannot do that."))
    return user
