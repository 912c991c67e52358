"""New accounts: a person's, a guest's and a bot's."""

from contextlib import suppress
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts import guest_names, limits
from accounts.models import User
from accounts.services import addresses, checks, sessions
from webapi.problems import Problem

GUEST_LIFE = timedelta(days=90)
"""For one with no match, from when they were last seen."""


class NotAGuest(Problem):
    """This account already has a username and a password."""

    status, code = 409, "not_a_guest"


def register(
    *, username: str, password: str, email: str, device_name: str, network: str
) -> tuple[User, str]:
    """A new user, and the token of their first device."""
    user = User(username=username, email=email)
    with limits.SIGN_UPS.spending(by=network):
        _give_password(user, password)
        with transaction.atomic():
            checks.save(user)
            addresses.ask_for_proof(user, network=network)
            return user, sessions.add_device(user, name=device_name)


def admit_guest(*, device_name: str, network: str) -> tuple[User, str]:
    expires_at = timezone.now() + GUEST_LIFE
    with limits.SIGN_UPS.spending(by=network):
        while True:
            with suppress(IntegrityError), transaction.atomic():
                name = guest_names.generate()
                user = User.objects.create_user(name, is_guest=True, expires_at=expires_at)
                return user, sessions.add_device(user, name=device_name)


@transaction.atomic
def upgrade(*, guest: User, username: str, password: str, email: str, network: str) -> User:
    user = sessions.lock_active(guest.id)
    if not user.is_guest:
        raise NotAGuest("This account already has a username and a password.")
    user.username, user.email, user.is_guest, user.expires_at = username, email, False, None
    _give_password(user, password)
    checks.save(user)
    addresses.ask_for_proof(user, network=network)
    return user


def bot(number: int) -> User:
    """Bots are shared by all matches. No person can take a name with a # in it."""
    defaults = {"is_bot": True, "is_active": False, "password": make_password(None)}
    return User.objects.get_or_create(username=f"Bot #{number}", defaults=defaults)[0]


def _give_password(user: User, password: str) -> None:
    checks.require_none(checks.profile_errors(user) + checks.password_errors(user, password))
    # Not `set_password`, which signs every device out.
    user.password = make_password(password)
