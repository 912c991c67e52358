import pytest

pytestmark = pytest.mark.django_db


def test_meta_gives_the_version_the_time_and_the_least_client(now, settings, anyone):
    assert anyone.get("/meta").ok()["min_client_version"] is None
    settings.TURNPOST_MIN_CLIENT_VERSION = "1.4"
    settings.TURNPOST_MIN_CLIENT_VERSIONS = {"ios": "2.0"}
    assert anyone.get("/meta").ok() == {
        "version": settings.TURNPOST_VERSION,
        "time": "2027-01-01T09:30:00Z",
        "min_client_version": "1.4",
        "terms_version": None,
        "sign_in_with": [],
        "languages": ["en", "de", "es"],
        "operator": {
            "name": "Turnpost",
            "privacy_url": None,
            "support_email": None,
            "terms_url": None,
        },
        "push_by": [],
        "sends_mail": True,
        "public_play": "everyone",
        "min_client_versions": {"ios": "2.0", "android": "1.4", "web": "1.4"},
        "avatars": [],
        "announcement": None,
    }
