"""Which devices a push goes to."""

from functools import partial

import pytest
from django.utils import timezone

from accounts.models import Device
from accounts.notifications import outbox
from tests.support.api import HOUR, start
from tests.support.notices import reminder
from tests.support.push import ADDRESSES
from tests.support.threads import together

pytestmark = pytest.mark.django_db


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


@pytest.mark.django_db(transaction=True)
def test_of_strangers_who_register_an_address_at_once_one_keeps_it(now, anyone):
    now.move_to(timezone.now(), tick=True)
    guests = [anyone.guest() for _ in range(4)]
    for _ in range(5):
        together(*(partial(guest.put, "/me/push", ADDRESSES["fcm"]) for guest in guests))
        assert Device.objects.exclude(push_address=None).count() == 1
