"""The number on the app's icon."""

import pytest

from accounts.notifications import routing
from tests.support.api import HOUR, start
from tests.support.push import ADDRESSES
from tests.support.sending import send_all

pytestmark = pytest.mark.django_db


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
