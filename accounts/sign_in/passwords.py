"""Checking, changing and resetting a password."""

from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.devices import sessions
from accounts.models import Device, FamilyCode, Identity, TransferCode, User
from accounts.notifications import outbox
from accounts.sign_in import account_emails, addresses, checks, limits, links
from webapi.problems import Forbidden, Invalid

FRESH_SIGN_IN = timedelta(minutes=10)
"""How long a sign-in stands in for the password of an account that has none."""


def confirm(user: User, password: str | None) -> None:
    """Check a signed-in user's password, under a limit that no stranger's logins use up."""
    if not user.has_usable_password():
        return
    if not password:
        raise Invalid.field("password", "required", _("Give your password."))
    with limits.WRONG_PASSWORDS.counting(Invalid, by=user.id):
        if not user.check_password(password):
            raise Invalid.field("password", "wrong", _("That is not your password."))


def is_proven(device: Device, password: str | None) -> bool:
    """Whether the caller has shown more than a token. A wrong password is refused."""
    if not device.user.has_usable_password():
        return timezone.now() - device.created_at <= FRESH_SIGN_IN
    if password:
        confirm(device.user, password)
    return bool(password)


def prove(device: Device, password: str | None) -> None:
    """Require the password or, of an account that has none, a fresh sign-in."""
    if not is_proven(device, password):
        confirm(device.user, None)
        raise Forbidden(_("Sign in again on this device first."), reason="sign_in_again")


def guard_way_in(device: Device, password: str | None) -> None:
    """Check the caller before a way into their account is added or changed.

    A guardian's token is never enough, or a password of the borrower's own would open the rest.
    """
    if device.user.is_guardian:
        prove(device, password)
    else:
        confirm(device.user, password)


@transaction.atomic
def change(*, device: Device, password: str, new_password: str) -> None:
    user = User.objects.lock_active(device.user_id)
    if not user.has_usable_password():
        raise Forbidden(_("This account has no password. Set one by upgrading."))
    confirm(user, password)
    _replace(user, new_password, field="new_password", keep=device)


@transaction.atomic
def reset(*, token: str, password: str) -> User:
    User.objects.lock_with_families([links.RESET_PASSWORD.user_of(token).id])
    user = links.RESET_PASSWORD.user_of(token, lock=True)
    _replace(user, password, field="password", keep=None)
    # Whoever is being shut out may have linked their own.
    Identity.unlink(user.identities.all())
    # They may hold a child's token or friend code too.
    Device.sign_out(Device.objects.filter(user__in=user.children()))
    user.children().update(friend_code=None)
    if not user.verified_email:
        addresses.accept_claim(user)
    return user


@transaction.atomic
def reset_and_log_in(*, token: str, password: str, device_name: str) -> tuple[User, str]:
    user = reset(token=token, password=password)
    return user, sessions.add_device(user, name=device_name)


def _replace(user: User, password: str, *, field: str, keep: Device | None) -> None:
    checks.raise_if_any(checks.password_errors(user, password, field=field))
    user.password = make_password(password)
    if user.verified_email:
        # Whoever is being shut out may have begun to move the account to their own address.
        user.email = user.verified_email
        account_emails.PasswordChanged().post(user, to=user.verified_email)
    user.save()
    outbox.withdraw(user, account_emails.ResetPassword.key(user))
    sessions.sign_out_all(user=user, keep=keep)
    for model in (TransferCode, FamilyCode):
        model.objects.filter(device__user=user).delete()
