"""`POST /auth/guest`, sent twice."""

from uuid import uuid1

import pytest

from accounts.models import Device, User
from tests.support.api import PASSWORD, Caller
from tests.support.threads import together

pytestmark = pytest.mark.django_db

KEY = "7f9c24e5-b6a1-4d0f-8c3e-2a1b5d6f7089"


def sign_up(key=KEY):
    return Caller().post("/auth/guest", headers={"Idempotency-Key": key}).ok(201)


def test_a_retry_gives_the_same_guest_and_spends_no_sign_up(now, settings):
    settings.TURNPOST_LIMITS = settings.TURNPOST_LIMITS | {"sign_ups": 1}
    first = sign_up()
    now.shift(599)
    assert sign_up(KEY.upper()) == first
    assert Caller(first["token"]).get("/me").ok() == first["user"]
    stored = str(Device.objects.values().get())
    assert not any(secret in stored for secret in (first["token"], KEY, KEY.replace("-", "")))


@pytest.mark.parametrize("then", ["time", "upgrade", "logout", "deletion", "new secret"])
def test_the_key_stops_being_a_way_in(now, settings, then):
    guest = Caller().signed_in(sign_up())
    {
        "time": lambda: now.shift(600),
        "upgrade": lambda: guest.post("/auth/upgrade", {"username": "ada", "password": PASSWORD}),
        "logout": lambda: guest.post("/auth/logout"),
        "deletion": lambda: guest.delete("/me"),
        "new secret": lambda: setattr(settings, "SECRET_KEY", "another"),
    }[then]()
    second = sign_up()
    assert (second["user"]["id"] == guest.id, second["token"] == guest.token) == (False, False)
    assert sign_up() == second


@pytest.mark.parametrize(
    "key",
    ["", "1", "k" * 300, "00000000-0000-4000-8000-000000000000", str(uuid1(1, 1))],
    ids=["none", "a counter", "long", "a placeholder", "from a clock"],
)
def test_any_other_key_is_ignored(key):
    assert sign_up(key)["user"]["id"] != sign_up(key)["user"]["id"]


@pytest.mark.django_db(transaction=True)
def test_a_double_tap_makes_one_guest():
    answers = together(*[sign_up] * 4)
    assert answers == answers[:1] * 4
    assert User.objects.count() == 1
