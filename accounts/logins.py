"""The limits on wrong passwords, which the API and the admin share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib.admin.forms import AdminAuthenticationForm
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts.names import match_key
from webapi.limits import Limit, client_address
from webapi.problems import Throttled

# Both count by address, so that a stranger's guesses cannot lock a player out.
FAILED_LOGINS = Limit("failed logins for this account", times=20, seconds=900)
FAILED_LOGINS_IN_ALL = Limit("failed logins from this address", times=300, seconds=900)


@contextmanager
def limited(request: HttpRequest, name: str, *, failure: type[Exception]) -> Iterator[None]:
    address = client_address(request)
    with (
        FAILED_LOGINS_IN_ALL.counting(failure, by=address),
        FAILED_LOGINS.counting(failure, by=(address, match_key(name))),
    ):
        yield


class AdminLoginForm(AdminAuthenticationForm):
    def clean(self) -> dict[str, Any]:
        assert self.request is not None
        name = self.cleaned_data.get("username", "")
        try:
            with limited(self.request, name, failure=ValidationError):
                return super().clean()
        except Throttled as refusal:
            raise ValidationError(refusal.detail) from None
