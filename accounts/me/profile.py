"""What users change about their own account: name, address, avatar and accepted terms."""

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.me import avatars
from accounts.models import Device, User
from accounts.sign_in import addresses, checks, naming, passwords
from webapi.problems import Invalid


@transaction.atomic
def update(
    *,
    device: Device,
    username: str | None,
    email: str | None,
    avatar: str | None,
    password: str | None,
    network: str,
) -> User:
    """Change the fields that are not `None`. A verified address holds until the new one is."""
    user = User.objects.lock_active(device.user_id)
    if email and email.strip() and user.is_guest:
        raise Invalid.field("email", "invalid", _("A guest has no address. Upgrade the account."))
    earlier_name, earlier_claim = user.username, user.email_key
    user.username = user.username if username is None else username
    user.email = user.email if email is None else email
    checks.raise_if_any(checks.profile_errors(user))
    if user.email_key != earlier_claim:
        passwords.guard_way_in(device, password)  # A new address can reset the password.
    naming.apply_new_username(user, earlier=earlier_name, is_rename=True)
    if user.verified_email and not user.email:
        addresses.warn_earlier_address(user, user.verified_email)
        user.verified_email = ""
    checks.save(user)
    if avatar is not None:
        avatars.choose(user, avatar)
    if user.email_key != earlier_claim:
        addresses.ask_for_proof(user, network=network)
    return user


@transaction.atomic
def accept_terms(*, user: User, version: str) -> User:
    if not (present := settings.TURNPOST_TERMS_VERSION):
        raise Invalid.field("version", "invalid", "This server has no terms to accept.")
    if version.strip() != present:
        raise Invalid.field("version", "invalid", f"The present version is {present}.")
    if (user := User.objects.lock_active(user.id)).terms_version != present:
        user.terms_version, user.terms_accepted_at = present, timezone.now()
        user.save(update_fields=["terms_version", "terms_accepted_at"])
    return user
