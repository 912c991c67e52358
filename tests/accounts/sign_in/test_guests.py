from uuid import uuid1

import pytest

from accounts.models import Device, User
from tests.support.api import DAY, PASSWORD, Caller, start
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


def test_a_guest_upgrades_and_keeps_their_id_and_matches(wait, anyone, ben):
    guest = anyone.guest()
    match = start(guest, ben)
    assert guest.get("/me").ok()["guest"]
    form = {"username": "ada", "password": PASSWORD, "email": "ada@example.com"}
    guest.post("/auth/upgrade", form | {"username": "BEN"}).refused(
        400, "invalid", field="username"
    )
    user = guest.post("/auth/upgrade", form).ok()["user"]
    assert (user["id"], user["username"], user["guest"]) == (guest.id, "ada", False)
    assert anyone.signed_in(anyone.log_in("ada").ok()).see(match)["you"] == 0
    assert wait(1) == [("ada", "Confirm y")]
    guest.post("/auth/upgrade", form).refused(409, "not_a_guest")


def test_only_a_guest_with_no_match_who_stays_away_is_removed(wait, anyone, ben):
    gone, hosted, seen, played, upgraded = (anyone.guest() for _ in range(5))
    hosted.create()
    played.do("resign", start(played, ben)).ok()
    upgraded.post("/auth/upgrade", {"username": "ada", "password": PASSWORD}).ok()
    wait(89 * DAY)
    assert User.objects.filter(is_active=True).count() == 6
    seen.get("/me").ok()
    wait(2 * DAY)
    assert not User.objects.filter(id=gone.id).exists()
    hosted.get("/me").refused(401, "unauthenticated")
    for kept in (played, upgraded):
        kept.get("/me").ok()
    assert User.objects.get(id=seen.id).is_active
    wait(89 * DAY)
    seen.get("/me").refused(401, "unauthenticated")
