"""What no two accounts can share."""

import io

import pytest
from django.core.management import call_command
from django.db import IntegrityError

from accounts.models import User
from tests.support.api import PASSWORD

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("column", ["username_key", "verified_email_key", "friend_code"])
def test_the_database_refuses_a_second(ada, ben, column):
    with pytest.raises(IntegrityError, match=column):
        User.objects.update(**{column: "same"})


def test_createsuperuser_asks_again_for_a_name_that_is_taken(monkeypatch, ada):
    typed, errors = iter(["ADA", "sam", "sam@example.com"]), io.StringIO()
    monkeypatch.setattr("builtins.input", lambda prompt: next(typed))
    monkeypatch.setattr("getpass.getpass", lambda prompt="": PASSWORD)
    call_command("createsuperuser", stdin=object(), stderr=errors)
    assert "already taken" in errors.getvalue()
    assert User.objects.get(is_superuser=True).username == "sam"
