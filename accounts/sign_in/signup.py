"""New accounts: a person's, a guest's and a bot's."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.devices import sessions
from accounts.hints import posting as hints
from accounts.models import Device, User
from accounts.names.matching import match_key
from accounts.sign_in import addresses, checks, limits, naming, passwords, sign_up_keys
from accounts.uniqueness import retry_on_clash
from webapi.problems import Problem

GUEST_LIFE = timedelta(days=90)
"""How long a guest with no match is kept after they were last seen."""


class NotAGuest(Problem):
    """This account already has a username and a password."""

    status, code = 409, "not_a_guest"


def register(
    *, username: str, password: str, email: str, device_name: str, network: str
) -> tuple[User, str]:
    """Make an account. Return its user, and the token of their first device."""
    user = User(username=username, email=email)
    with limits.SIGN_UPS.spending(by=network):
        _give_password(user, password)
        naming.note_look_alike(user)
        with transaction.atomic():
            checks.save(user)
            addresses.ask_for_proof(user, network=network)
            return user, sessions.add_device(user, name=device_name)


# The name may be taken, or a twin of this request may have come first.
@retry_on_clash()
def admit_guest(*, device_name: str, network: str, key: UUID | None = None) -> tuple[User, str]:
    """Make a guest and a token. The same `key` soon after gives the same two again."""
    if key and (earlier := sign_up_keys.admitted_with(key)):
        return earlier
    with limits.SIGN_UPS.spending(by=network), transaction.atomic():
        user = create_unnamed(is_guest=True, expires_at=timezone.now() + GUEST_LIFE)
        return user, sign_up_keys.add_device(user, name=device_name, key=key)


def create_unnamed(**fields: Any) -> User:
    """Make a user with a generated name and no password."""
    name = User.objects.unused_generated_name()
    return User.objects.create_user(name, generated_name=name, **fields)


@transaction.atomic
def upgrade(*, device: Device, username: str, password: str, email: str, network: str) -> User:
    user = User.objects.lock_active(device.user_id)
    if not user.is_guest and (user.has_usable_password() or not user.can_sign_in_again):
        raise NotAGuest(_("This account already has a username and a password."))
    passwords.guard_way_in(device, None)
    earlier = user.username
    user.username, user.email = username, email or user.email
    user.is_guest, user.expires_at = False, None
    _give_password(user, password)
    naming.apply_new_username(user, earlier=earlier, is_rename=False)
    checks.save(user)
    hints.post([user.id], resync=True)  # A guest saw fewer names.
    addresses.ask_for_proof(user, network=network)
    return user


def bot(number: int) -> User:
    """Find or make a bot, which all matches share. No person can take a name with a # in it."""
    name = f"Bot #{number}"
    fields = {"username": name, "is_bot": True, "is_active": False, "password": make_password(None)}
    return User.objects.get_or_create(username_key=match_key(name), defaults=fields)[0]


def _give_password(user: User, password: str) -> None:
    checks.raise_if_any(checks.profile_errors(user) + checks.password_errors(user, password))
    # Not `set_password`, which signs every device out.
    user.password = make_password(password)
