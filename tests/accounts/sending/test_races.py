"""Leaving, while one's notices are being routed and sent."""

from functools import partial

import pytest
from django.db import transaction

from accounts.models import Device, User
from accounts.notifications import badges, outbox, routing
from accounts.notifications.models import Delivery, Notice
from tests.support.api import PASSWORD, start
from tests.support.notices import reminder
from tests.support.sending import drain, send_all
from tests.support.threads import together

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.needs("postgres")]

WAYS_OUT = {
    "sign out": lambda player: player.post("/auth/logout").ok(204),
    "delete": lambda player: player.delete("/me", {"password": PASSWORD}).ok(204),
}


@pytest.fixture(autouse=True)
def pushed(fcm):
    return fcm.sent


def with_a_phone(player):
    player.put("/me/push", {"provider": "fcm", "token": player.name}).ok(204)
    outbox.post([reminder(User.objects.get(id=player.id)) for _ in range(5)])
    return player


@pytest.mark.parametrize("way", WAYS_OUT)
def test_leaving_between_the_reading_and_the_writing(monkeypatch, pushed, ada, ben, way):
    with_a_phone(ada), with_a_phone(ben)
    read = routing._phones_by_user

    def read_and_leave(ids):
        phones = read(ids)
        together(partial(WAYS_OUT[way], ada))
        return phones

    with monkeypatch.context() as patch:
        patch.setattr(routing, "_phones_by_user", read_and_leave)
        routing.route_batch()
    send_all()
    assert pushed == ["ben"] * 5


def test_the_queue_waits_for_no_lock_of_somebody_who_is_leaving(pushed, ada, ben):
    with_a_phone(ada), with_a_phone(ben)
    start(ada, ben)
    Device.objects.update(badge=9)
    with transaction.atomic():
        list(User.objects.filter(id=ada.id).select_for_update())
        list(Device.objects.filter(user=ada.id).select_for_update())
        Notice.objects.filter(user=ada.id).select_for_update().first()
        together(lambda: (badges.lower_those_too_high(), send_all()))
    assert pushed.count("ben") == 6


@pytest.mark.parametrize("way", WAYS_OUT)
def test_leaving_at_any_moment(anyone, caplog, ben, way):
    for number in range(5):
        player = with_a_phone(anyone.register(f"player{number}"))
        start(player, ben)
        Device.objects.update(badge=9)
        leave = partial(WAYS_OUT[way], player)
        together(leave, routing.route_batch, badges.lower_those_too_high, partial(send_all, drain))
        assert way == "sign out" or not Notice.objects.filter(user=player.id).exists()
    send_all()
    assert not Delivery.objects.exclude(error="").exists()
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []
