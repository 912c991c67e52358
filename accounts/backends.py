"""The admin's login by address. Stored sessions name this class by its path, so it cannot move."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from accounts.models import User
from accounts.names.matching import match_key
from accounts.sign_in import login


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
        if (user := login.find_by_address(key, password)) and self.user_can_authenticate(user):
            return user
        raise PermissionDenied
