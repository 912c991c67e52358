"""Signing in with a password, and a username or an address."""

from django.contrib.auth.backends import AllowAllUsersModelBackend
from django.contrib.auth.hashers import make_password
from django.db import transaction

from accounts.devices import sessions
from accounts.devices.sessions import AccountClosed, WrongCredentials
from accounts.models import User
from accounts.models.users import CLAIMS_TRIED
from accounts.names.matching import match_key
from accounts.sign_in import hashing, limits


def log_in(*, name: str, password: str, device_name: str, network: str) -> tuple[User, str]:
    """Sign a device in, and rehash a password that is stored in an old Unicode form."""
    user = identify(name=name, password=password, network=network)
    # Staff keep their hash, since their sessions in the admin are tied to it.
    renewed = user.password if user.is_staff else hashing.in_normal_form(password, user.password)
    with transaction.atomic():
        # A reset that landed during the check has signed everyone out, and this must not undo it.
        locked = User.objects.lock(user.id)
        if not locked.has_password_of(user):
            raise WrongCredentials
        if not locked.is_active:
            raise AccountClosed
        if renewed != user.password:
            User.objects.filter(id=user.id).update(password=renewed)
        return user, sessions.add_device(user, name=device_name)


def identify(*, name: str, password: str, network: str) -> User:
    """Return the user with this username or address and this password, or refuse."""
    with limits.logging_in(name, network=network, failure=WrongCredentials):
        if "@" in (key := match_key(name)):
            user = find_by_address(key, password)
        else:
            user = AllowAllUsersModelBackend().authenticate(None, username=name, password=password)
        if user is None:
            raise WrongCredentials
    if not user.is_active:
        raise AccountClosed
    return user


def find_by_address(key: str, password: str) -> User | None:
    """Find the account with this address and password. An open one comes before a closed one."""
    claimants, closed = User.objects.claimants(key), None
    nobody = [None] * (CLAIMS_TRIED - len(claimants))
    # An empty place costs as many hashes, so the time taken tells nothing about the address.
    for user in (User.objects.owner(key), *claimants, *nobody):
        if user is None:
            for form in hashing.forms(password):
                make_password(form)
        elif user.check_password(password):
            if user.is_active:
                return user
            closed = user
    return closed
