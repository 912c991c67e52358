"""What a push holds."""

import json
import re
import time

import pytest

from accounts.models import Device
from accounts.notifications import outbox
from accounts.notifications.kinds import in_inbox
from harness.programs import ROOT
from tests.support.api import DAY, MONKEYS, start
from tests.support.notices import every_notice
from tests.support.push import ADDRESSES

pytestmark = pytest.mark.django_db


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
    mia, kinds = ada.add_child("Mia"), list(in_inbox())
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
