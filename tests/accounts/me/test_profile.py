import pytest

from tests.support.api import PASSWORD

pytestmark = pytest.mark.django_db


def test_the_version_that_was_accepted_is_recorded(now, settings, ada):
    def accepted():
        user = ada.get("/me/export").ok()["user"]
        return user["terms_version"], user["terms_accepted_at"]

    assert (ada.get("/meta").ok()["terms_version"], accepted()) == (None, (None, None))
    settings.TURNPOST_TERMS_VERSION = "2027-01"
    for _ in range(2):
        ada.put("/me/terms", {"version": " 2027-01"}).ok()
        now.shift(60)
    settings.TURNPOST_TERMS_VERSION = "2027-06"
    ada.put("/me/terms", {"version": "2027-01"}).refused(400, "invalid", field="version")
    assert ada.get("/meta").ok()["terms_version"] == "2027-06"
    assert accepted() == ("2027-01", "2027-01-01T09:30:00Z")


def test_a_profile_changes_field_by_field(anyone, ada, ben):
    assert ada.call("PATCH", "/me", {"username": " Ada "}).ok()["email"] == "ada@example.com"
    assert ada.call("PATCH", "/me", {"email": None, "password": PASSWORD}).ok()["email"] is None
    ada.call("PATCH", "/me", {"username": "BEN"}).refused(400, "invalid", field="username")
    assert ada.call("PATCH", "/me", {}).ok()["username"] == "Ada"
    anyone.log_in("ada@example.com").refused(401, "wrong_credentials")
