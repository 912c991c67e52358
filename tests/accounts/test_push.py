import time
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Device
from accounts.notifications import channels
from accounts.notifications.models import Delivery, Notice
from config import push as push_settings
from config.environment import Environment
from tests.support.api import DAY, HOUR, start
from tests.support.push import Apns, Fcm

pytestmark = pytest.mark.django_db

ADDRESSES = {
    "fcm": {"provider": "fcm", "token": "phone:1"},
    "apns": {"provider": "apns", "token": "ab" * 32},
}


@pytest.fixture(autouse=True)
def providers(now, settings, tmp_path):
    with Fcm() as fcm, Apns() as apns:
        variables = fcm.variables(tmp_path) | apns.variables(tmp_path)
        env = Environment(tmp_path / "none")
        env._values = {name: str(value) for name, value in variables.items()}
        settings.TURNPOST_PUSH = {"fcm": push_settings.fcm(env), "apns": push_settings.apns(env)}
        channels.get.cache_clear()
        yield {"fcm": fcm, "apns": apns}


def test_fcm_gets_one_push_a_match_with_its_id_and_the_badge(providers, wait, ada, ben):
    ada.put("/me/push", {"provider": "FCM", "fid": " c1-x "}).ok(204)
    match = start(ada, ben)
    wait(0)
    [push] = providers["fcm"].pushes
    assert (push["fid"], push["data"]["match"], push["data"]["kind"]) == (
        "c1-x",
        match["id"],
        "your_turn",
    )
    assert push["android"] == {
        "ttl": "86400s",
        "notification": {"tag": match["id"], "notification_count": 2},
    }


def test_apns_gets_the_same_in_the_devices_environment(providers, wait, ada, ben):
    address = {"provider": "apns", "token": f"<{'ABCD ' * 16}>", "environment": "sandbox"}
    ada.put("/me/push", address).ok(204)
    match = start(ada, ben)
    wait(0)
    [push] = providers["apns"].pushes
    assert (push[":path"], push[":authority"][:9]) == ("/3/device/" + "abcd" * 16, "localhost")
    assert (push["match"], push["apns-collapse-id"], push["aps"]["badge"]) == (
        match["id"],
        match["id"],
        2,
    )
    assert int(push["apns-expiration"]) == time.time() + DAY


@pytest.mark.parametrize(("name", "tokens"), [("fcm", 2), ("apns", 3)])
def test_credentials_are_reused_and_limits_kept(providers, wait, ada, ben, name, tokens):
    ada.put("/me/push", ADDRESSES[name]).ok(204)
    for _ in range(9):
        start(ada, ben, clock={"turn_seconds": 30 * DAY})
        Notice.objects.update(subject="🐒" * 5000, text="🐒" * 5000)
        wait(HOUR / 6)
    assert (len(providers[name].pushes), len(providers[name].tokens)) == (9, tokens)
    assert providers["apns"].connections <= 1


@pytest.mark.parametrize(
    ("name", "error", "retry", "kept"),
    [
        ("fcm", (404, "UNREGISTERED", {}), None, False),
        ("fcm", (404, "NOT_FOUND", {}), None, True),
        ("fcm", (400, "INVALID_ARGUMENT", {}), None, True),
        ("fcm", (403, "SENDER_ID_MISMATCH", {}), None, True),
        ("fcm", (401, "UNAUTHENTICATED", {}), (10, 15), True),
        ("fcm", (429, "QUOTA_EXCEEDED", {}), (60, 60), True),
        ("fcm", (429, "QUOTA_EXCEEDED", {"Retry-After": "200"}), (200, 200), True),
        ("fcm", (503, "UNAVAILABLE", {}), (10, 15), True),
        ("apns", (410, "Unregistered", {"timestamp": 1798795800000}), None, False),
        ("apns", (410, "Unregistered", {"timestamp": 1798795799000}), None, True),
        ("apns", (400, "BadDeviceToken", {}), None, True),
        ("apns", (403, "Forbidden", {}), None, True),
        ("apns", (413, "PayloadTooLarge", {}), None, True),
        ("apns", (429, "TooManyRequests", {}), (60, 60), True),
        ("apns", (500, "InternalServerError", {}), (900, 900), True),
    ],
)
def test_each_error(providers, wait, ada, ben, name, error, retry, kept):
    ada.put("/me/push", ADDRESSES[name]).ok(204)
    providers[name].errors.append(error)
    start(ada, ben)
    wait(0)
    row = Delivery.objects.get(channel=name, notice__kind="your_turn")
    assert (error[1] in row.reason, row.status) == (True, "pending" if retry else "failed")
    assert Device.objects.filter(push_channel=name).exists() == kept
    if retry:
        assert retry[0] <= (row.due_at - timezone.now()) / timedelta(seconds=1) <= retry[1]
    wait(900)
    assert len(providers[name].pushes) == bool(retry)


def test_an_address_belongs_to_one_session(providers, wait, ada, ben):
    def pushed():
        start(ada, ben)
        providers["fcm"].pushes.clear()
        wait(0)
        return [(push["token"], push["data"]["kind"]) for push in providers["fcm"].pushes]

    for token in ("old", "new", "new"):
        ada.put("/me/push", {"provider": "fcm", "token": token}).ok(204)
    assert pushed() == [("new", "your_turn")]
    ben.put("/me/push", {"provider": "fcm", "token": "new"}).ok(204)
    assert pushed() == [("new", "match_started")]
    ben.call("DELETE", "/me/push").ok(204)
    assert pushed() == []
    ada.put("/me/push", ADDRESSES["fcm"]).ok(204)
    ada.prefer(quiet_hours={"start": "09:00", "end": "10:00"}).ok()
    assert pushed() == []
    ada.post("/auth/logout").ok(204)
    wait(HOUR)
    assert providers["fcm"].pushes == []


@pytest.mark.parametrize(
    ("field", "address"),
    [
        ("provider", {"provider": "sms", "token": "x"}),
        ("token", {"provider": "fcm"}),
        ("token", {"provider": "fcm", "token": "a b"}),
        ("environment", {"provider": "fcm", "token": "a", "environment": "sandbox"}),
        ("token", {"provider": "apns", "token": "../" * 32}),
        ("fid", {"provider": "apns", "fid": "x"}),
    ],
)
def test_a_bad_address_is_named(ada, field, address):
    ada.put("/me/push", address).refused(400, "invalid", field=field)
