import json
import re
import sys
import time
from datetime import timedelta
from functools import cache, partial
from typing import get_args
from unittest.mock import patch

import pytest
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from django.utils import timezone
from httpcore2 import default_ssl_context

from accounts.models import Device
from accounts.notifications import outbox, routing
from accounts.notifications.models import Delivery, Notice
from accounts.notifications.preferences import KindName
from harness.programs import ROOT
from tests.support.api import DAY, HOUR, MONKEYS, start
from tests.support.notices import every_notice, reminder
from tests.support.push import Apns, Fcm
from tests.support.sending import drain, send_all
from tests.support.threads import together

pytestmark = pytest.mark.django_db

ADDRESSES = {
    "fcm": {"provider": "fcm", "token": "phone:1"},
    "apns": {"provider": "apns", "token": "ab" * 32},
}


@pytest.fixture(scope="module", autouse=True)
def keys_and_certificates_are_loaded_once():
    """Checking an RSA key, or reading the system's certificates, takes longer than a test."""
    with (
        patch("jwt.algorithms.load_pem_private_key", cache(load_pem_private_key)),
        patch("httpcore2.default_ssl_context", cache(default_ssl_context)),
    ):
        yield


@pytest.fixture(autouse=True)
def providers(now, configure, tmp_path):
    with Fcm() as fcm, Apns() as apns:
        configure(fcm.variables(tmp_path) | apns.variables(tmp_path))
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
        "priority": "high",
        "notification": {"tag": match["id"], "channel_id": "turns", "notification_count": 1},
    }
    assert push["apns"]["payload"]["aps"] == {"badge": 1, "sound": "default"}


def test_the_guides_payload_is_what_is_sent(providers, wait, ada, ben):
    ada.prefer(time_zone="Europe/Vienna").ok()
    ada.call("PUT", "/me/push", ADDRESSES["fcm"], headers={"Accept-Language": "de-AT"}).ok(204)
    match = start(ada, ben, game=MONKEYS)
    wait(0)
    guide = re.findall(r"```json\n(.*?)```", (ROOT / "docs/building-an-app.md").read_text(), re.S)[
        0
    ]
    ids = {"match": match["id"], "notice": ada.inbox("your_turn")[0]["id"], "user": ada.id}
    expected = json.loads(re.sub(r"<(\w+) id>", lambda found: ids[found[1]], guide))
    assert providers["fcm"].pushes == [expected]


def test_each_kind_has_the_documented_android_channel(providers, wait, ada):
    ada.put("/me/push", ADDRESSES["fcm"]).ok(204)
    mia, kinds = ada.add_child("Mia"), get_args(KindName)
    user = Device.objects.get(user=ada.id).user
    outbox.post(every_notice(user, other=ada.id, child=mia.id))
    wait(0)
    sent = {push["data"]["kind"]: push["android"] for push in providers["fcm"].pushes}
    page = (ROOT / "docs/notifications.md").read_text()
    for kind in kinds:
        channel, priority = sent[kind]["notification"]["channel_id"], sent[kind]["priority"]
        assert re.search(rf"^\| `{channel}` \|.*`{kind}`.*\| {priority} \|$", page, re.MULTILINE)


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
        1,
    )
    assert int(push["apns-expiration"]) == time.time() + DAY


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


def aps_of(provider):
    pushes, provider.pushes = provider.pushes, []
    return [push.get("aps") or push["apns"]["payload"]["aps"] for push in pushes]


@pytest.mark.parametrize("name", ADDRESSES)
def test_the_badge_counts_what_needs_you_and_falls_in_silence(
    providers, wait, anyone, ada, ben, name
):
    anyone.signed_in(anyone.log_in("ada").ok()).put("/me/push", ADDRESSES[name]).ok(204)
    matches, lobby = [start(ada, ben) for _ in range(2)], ben.create(invite=["ada"])
    start(ben, ada)
    wait(0)
    assert {aps["badge"] for aps in aps_of(providers[name])} == {3}
    assert ada.get("/me/summary").ok()["badge"] == 3

    ada.prefer(quiet_hours={"start": "09:00", "end": "20:00"}).ok()
    ada.move(matches[0])
    wait(0)
    assert aps_of(providers[name]) == [{"badge": 2}]
    ada.do("decline", lobby).ok(204)
    ben.do("resign", matches[1]).ok()
    wait(HOUR)  # Whenever the scheduler next runs.
    assert aps_of(providers[name]) == [{"badge": 0}]
    assert (ada.get("/me/summary").ok()["badge"], ada.inbox("badge")) == (0, [])


def test_the_phone_that_moved_gets_no_badge_push_for_that(providers, wait, anyone, ada, ben):
    def badges():
        providers["fcm"].pushes.clear()
        wait(0)
        return [(push["token"], push["data"]["badge"]) for push in providers["fcm"].pushes]

    tablet = anyone.signed_in(anyone.log_in("ada").ok())
    for device, token in ((ada, "phone"), (tablet, "tablet")):
        device.put("/me/push", {"provider": "fcm", "token": token}).ok(204)
    ada.prefer(channels={"match_finished": []}).ok()
    first, second = start(ada, ben), start(ada, ben)
    wait(0)
    ada.move(first, "borrow")
    ada.post("/me/notifications/read").ok(204)
    assert badges() == [("tablet", "1")]
    ben.do("resign", second).ok()
    assert sorted(badges()) == [("phone", "0"), ("tablet", "0")]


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


def test_what_quiet_hours_held_is_spread_and_comes_before_its_deadline(wait, anyone):
    for number in range(20):
        (guest := anyone.guest()).prefer(quiet_hours={"start": "09:00", "end": "10:00"}).ok()
        guest.put("/me/push", {"provider": "fcm", "token": f"t{number}"}).ok(204)
    morning = timezone.now() + timedelta(minutes=30)
    soon = morning + timedelta(seconds=100)
    users = [device.user for device in Device.objects.all()]
    outbox.post([reminder(user, expires_at=at) for user in users for at in (None, soon)])
    wait(0)
    for at, most in ((None, 300), (soon, 10)):
        rows = Delivery.objects.filter(notice__expires_at=at)
        late = {(row.due_at - morning).total_seconds() for row in rows}
        assert (len(late) > 5, min(late) >= 0, max(late) < most) == (True, True, True)
    wait(1800 + 300)
    assert Delivery.objects.filter(status="sent").count() == 40


def test_an_account_from_before_the_limit_is_pushed_to_its_newest(settings, providers, wait, ada):
    settings.TURNPOST_LIMITS = settings.TURNPOST_LIMITS | {"devices": 2}
    user, phone = Device.objects.get().user, {"push_channel": "fcm", "push_variant": "token"}
    for name in "abcd":
        wait(1)
        own = {"push_address": name, "token_hash": name, "push_registered_at": timezone.now()}
        user.devices.create(**phone, **own)
    outbox.post([reminder(user)])
    wait(0)
    assert sorted(push["token"] for push in providers["fcm"].pushes) == ["c", "d"]


def test_a_push_that_is_dropped_does_not_count_as_a_lower_badge(providers, wait, ada, ben):
    ada.put("/me/push", ADDRESSES["fcm"]).ok(204)
    match = start(ada, ben)
    wait(0)
    ben.do("resign", match).ok()
    routing.route_batch()
    ada.prefer(channels={"match_finished": []}).ok()
    send_all()
    wait(0)
    assert [aps["badge"] for aps in aps_of(providers["fcm"])] == [1, 0]


def test_two_children_with_one_new_friend_make_two_notices(providers, wait, ada, ben, cleo):
    children = [ada.add_child(name) for name in ("Mia", "Leo")]
    ada.share_family_with(cleo)
    cleo.put("/me/push", ADDRESSES["fcm"]).ok(204)
    for child in children:
        ada.introduce(child, ben)
    wait(0)
    tags = {push["android"]["notification"]["tag"] for push in providers["fcm"].pushes}
    assert (len(tags), len(cleo.inbox("friend_added"))) == (2, 2)
    ada.delete(f"{children[0].route}/friends/{ben.id}").ok(204)
    assert [n["text"] for n in cleo.inbox("friend_added")] == ["ben is now a friend of Leo."]


def test_a_family_shares_a_phone_and_its_badge(providers, wait, ada, ben):
    def pushed():
        wait(0)
        pushes, providers["fcm"].pushes = providers["fcm"].pushes, []
        return pushes

    mia = ada.add_child("Mia")
    for player in (ada, mia):
        player.put("/me/push", ADDRESSES["fcm"]).ok(204)
    match = start(mia, ada)
    start(ada, ben)
    shared = [push for push in pushed() if push["data"]["match"] == match["id"]]
    assert {(p["data"]["user"], p["notification"]["title"][:9]) for p in shared} == {
        (mia.id, "Mia: Your"),
        (ada.id, "ada: ANiM"),
    }
    assert len({push["android"]["notification"]["tag"] for push in shared}) == 2
    assert {push["data"]["badge"] for push in shared} == {"2"}
    mia.do("resign", match).ok()
    assert {push["data"]["badge"] for push in pushed()} == {"1"}

    ben.put("/me/push", ADDRESSES["fcm"]).ok(204)
    start(mia, ada)
    assert pushed() == []


@pytest.mark.django_db(transaction=True)
def test_of_strangers_who_register_an_address_at_once_one_keeps_it(now, anyone):
    now.move_to(timezone.now(), tick=True)
    guests = [anyone.guest() for _ in range(4)]
    for _ in range(5):
        together(*(partial(guest.put, "/me/push", ADDRESSES["fcm"]) for guest in guests))
        assert Device.objects.exclude(push_address=None).count() == 1
