from typing import Any

from django.contrib.auth.backends import AllowAllUsersModelBackend, ModelBackend
from django.contrib.auth.hashers import make_password
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from accounts.models import User
from accounts.models.users import CLAIMS_HEARD
from accounts.names.matching import match_key
from accounts.sign_in import hashing


class AddressBackend(ModelBackend):
    """Signs in by e-mail address. Several accounts may claim one, and the password tells which."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **credentials: Any,
    ) -> User | None:
        if password is None or "@" not in (key := match_key(username or "")):
            return None
        if (user := _by_address(key, password)) and self.user_can_authenticate(user):
            return user
        raise PermissionDenied


def owner_of(name: str, password: str) -> User | None:
    """Find the account that has this name or address and this password, even if it is closed."""
    if "@" in (key := match_key(name)):
        return _by_address(key, password)
    return AllowAllUsersModelBackend().authenticate(None, username=name, password=password)


def _by_address(key: str, password: str) -> User | None:
    """An open account comes before a closed one that has the same password."""
    claimants, closed = User.objects.claimants(key), None
    nobody = [None] * (CLAIMS_HEARD - len(claimants))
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
