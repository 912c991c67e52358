"""Talking to FCM and APNs: credentials, connections and errors."""

import sys
from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from accounts.models import Device
from accounts.notifications import outbox
from accounts.notifications.models import Delivery, Notice
from tests.support.api import DAY, HOUR, start
from tests.support.notices import reminder
from tests.support.push import ADDRESSES
from tests.support.sending import drain, send_all

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("name", "tokens"), [("fcm", 2), ("apns", 3)])
def test_credentials_are_reused_and_limits_kept(providers, wait, ada, ben, name, tokens):
    ada.put("/me/push", ADDRESSES[name]).ok(204)
    for _ in range(9):
        start(ada, ben, clock={"turn_seconds": 30 * DAY})
        Notice.objects.update(params={"game": "🐒" * 5000, "opponents": [], "at_stake": "bot"})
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
        ("fcm", (401, "THIRD_PARTY_AUTH_ERROR", {}), None, True),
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
    assert (error[1] in row.error, row.status) == (True, "pending" if retry else "failed")
    assert Device.objects.filter(push_channel=name).exists() == kept
    if retry:
        assert retry[0] <= (row.due_at - timezone.now()) / timedelta(seconds=1) <= retry[1]
    wait(900)
    assert len(providers[name].pushes) == bool(retry)


@pytest.mark.parametrize(
    ("code", "tokens"), [("THIRD_PARTY_AUTH_ERROR", 1), ("UNAUTHENTICATED", 2)]
)
def test_fcms_token_is_renewed_only_if_it_is_at_fault(providers, wait, ada, ben, code, tokens):
    ada.put("/me/push", ADDRESSES["fcm"]).ok(204)
    providers["fcm"].errors.append((401, code, {}))
    start(ada, ben)
    start(ada, ben)
    wait(0)
    assert (len(providers["fcm"].pushes), len(providers["fcm"].tokens)) == (1, tokens)


@pytest.mark.parametrize(("refusals", "at_once"), [(1, 2), (2, 0)])
def test_an_expired_apns_token_is_replaced_but_not_for_every_push(
    providers, wait, ada, ben, refusals, at_once
):
    apns = providers["apns"]
    ada.put("/me/push", ADDRESSES["apns"]).ok(204)
    apns.errors += [(403, "ExpiredProviderToken", {})] * refusals
    start(ada, ben)
    start(ada, ben)
    wait(0)
    assert (len(apns.pushes), len(apns.tokens)) == (at_once, 2)
    wait(HOUR / 3)
    assert len(apns.pushes) == 2


@pytest.mark.parametrize("how", ["closed", "silent"])
def test_a_lost_connection_is_replaced_at_once(providers, wait, monkeypatch, ada, ben, how):
    monkeypatch.setattr("accounts.sending.http.TIMEOUT_SECONDS", 1)
    apns = providers["apns"]
    ada.put("/me/push", ADDRESSES["apns"]).ok(204)
    start(ada, ben)
    wait(0)
    apns.lost[1] = how
    start(ada, ben)
    wait(0)
    assert (len(apns.pushes), apns.connections) == (2, 2)


@pytest.mark.parametrize("has_production_key", [True, False])
def test_each_apns_environment_has_its_key(
    providers, configure, tmp_path, wait, ada, ben, has_production_key
):
    apns = providers["apns"]
    variables = apns.variables(tmp_path) | apns.sandbox_variables(tmp_path)
    if not has_production_key:
        del variables["TURNPOST_APNS_KEY"], variables["TURNPOST_APNS_KEY_ID"]
    configure(variables)
    ada.put("/me/push", {"provider": "apns", "token": "cd" * 32, "environment": "sandbox"}).ok(204)
    ben.put("/me/push", ADDRESSES["apns"]).ok(204)
    start(ada, ben)
    wait(0)
    reached = {push[":path"][-2:] for push in apns.pushes}
    assert reached == ({"ab", "cd"} if has_production_key else {"cd"})
    unsent = Delivery.objects.filter(status="failed", error__contains="TURNPOST_APNS_KEY")
    assert unsent.exists() != has_production_key


def test_a_sandbox_key_needs_its_own_id(providers, configure, tmp_path):
    apns = providers["apns"]
    variables = apns.variables(tmp_path) | apns.sandbox_variables(tmp_path)
    with pytest.raises(SystemExit, match="Bad TURNPOST_APNS_SANDBOX_KEY_ID"):
        configure(variables | {"TURNPOST_APNS_SANDBOX_KEY_ID": ""})


@pytest.mark.parametrize("name", ADDRESSES)
def test_many_go_at_once_on_one_token(providers, request, anyone, name):
    request.addfinalizer(partial(sys.setswitchinterval, sys.getswitchinterval()))
    sys.setswitchinterval(1e-4)  # It brings out any race between threads.
    users = [Device.objects.get(user=anyone.guest().id).user for _ in range(8)]
    variant = {"fcm": "token", "apns": "production"}[name]
    for user in users:
        user.devices.update(push_channel=name, push_address=user.id.hex * 2, push_variant=variant)
    outbox.post([reminder(user) for user in users for _ in range(15)])
    send_all(drain)
    assert (len(providers[name].pushes), len(providers[name].tokens)) == (120, 1)
    assert providers["apns"].connections <= 1
