import pytest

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
