"""The admin's login, under the same limits as the API's."""

from typing import Any

from django.contrib.admin.forms import AdminAuthenticationForm
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts.models import User
from accounts.sign_in import limits
from webapi.limits.rates import client_address
from webapi.problems import Problem


class AdminLoginForm(AdminAuthenticationForm):
    def clean(self) -> dict[str, Any]:
        try:
            name, network = self.cleaned_data.get("username", ""), client_address(self.request)
            with limits.logging_in(name, network=network, failure=ValidationError):
                return super().clean()
        except Problem as refusal:
            raise ValidationError(refusal.detail) from None


def staff_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user
