import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.api import DAY, HOUR, PASSWORD, start

pytestmark = pytest.mark.django_db


def test_devices_are_listed_and_revoked(now, anyone, ada, ben):
    now.shift(1)
    form = {"username": "ada", "password": PASSWORD, "device_name": " Kitchen  tablet "}
    tablet = anyone.signed_in(anyone.post("/auth/login", form).ok())
    now.shift(1)
    phone = anyone.signed_in(anyone.log_in("ada", headers={"User-Agent": "x (iPhone; Mac)"}).ok())
    devices = ada.list("/me/devices")
    assert [(d["name"], d["current"]) for d in devices] == [
        ("iPhone", False),
        ("Kitchen tablet", False),
        ("Unnamed device", True),
    ]
    assert ada.list(ada.get("/me/devices?limit=2").ok()["next"]) == devices[2:]
    ben.delete(f"/me/devices/{devices[0]['id']}").refused(404, "not_found")
    ada.delete(f"/me/devices/{devices[0]['id'].upper()}").ok(204)
    phone.get("/me").refused(401, "unauthenticated")
    ada.delete("/me/devices?keep_current=true").ok(204)
    tablet.get("/me").refused(401, "unauthenticated")
    ada.delete("/me/devices").ok(204)
    ada.get("/me").refused(401, "unauthenticated")
    ben.get("/me").ok()


def test_last_seen_is_written_once_an_hour(now, ada):
    now.shift(HOUR)
    with CaptureQueriesContext(connection) as captured:
        for _ in range(3):
            ada.get("/me").ok()
    updated = [query["sql"].split()[1] for query in captured if query["sql"].startswith("UPDATE")]
    assert updated == ['"accounts_device"', '"accounts_user"']
    assert ada.list("/me/devices")[0]["last_seen_at"] == "2027-01-01T10:30:00Z"


def test_an_unused_token_expires_unless_a_match_needs_it(now, wait, anyone, ada, ben, cleo):
    spare = anyone.signed_in(anyone.log_in("ada").ok())
    now.shift(HOUR)
    match = start(ada, ben)
    for player in (ada, ben):
        player.do("pause", match).ok()
    used = anyone.register("dev")
    wait(179 * DAY)
    used.get("/me").ok()
    wait(2 * DAY)
    for expired in (cleo, spare):
        expired.get("/me").refused(401, "unauthenticated")
    used.get("/me").ok()
    wait(400 * DAY)
    ada.do("resume", match).ok()


def test_a_device_too_many_signs_out_the_one_longest_idle(settings, now, anyone, ada):
    settings.TURNPOST_LIMITS = settings.TURNPOST_LIMITS | {"devices": 2}
    idle = anyone.signed_in(anyone.log_in("ada").ok())
    now.shift(DAY)
    ada.get("/me").ok()
    new = anyone.signed_in(anyone.log_in("ada").ok())
    assert [device.get("/me").status for device in (ada, idle, new)] == [200, 401, 200]


def test_signing_out_everywhere_spares_the_only_way_in(anyone):
    guest = anyone.guest()
    code = {"code": guest.post("/auth/transfer_code").ok(201)["code"]}
    tablet = anyone.signed_in(anyone.post("/auth/transfer", code).ok())
    guest.delete("/me/devices").ok(204)
    assert (guest.get("/me").status, tablet.get("/me").status) == (200, 401)
