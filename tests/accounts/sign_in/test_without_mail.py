"""A server whose operator has said EMAIL_URL=none."""

import pytest

from accounts.notifications.models import Delivery

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def no_mail(settings):
    settings.TURNPOST_SENDS_MAIL = False


def test_nothing_is_sent_or_counted_as_sent(wait, anyone):
    anyone.register("ada", verified=False)
    assert wait(1) == []
    assert [(each.status, each.reason) for each in Delivery.objects.all()] == [
        ("dropped", "This server sends no mail.")
    ]


def test_nobody_is_left_waiting_for_a_link(anyone, client):
    ada = anyone.register("ada", verified=False)
    assert anyone.get("/meta").ok()["sends_mail"] is False
    ada.post("/auth/send_verification").refused(403, "forbidden")
    anyone.post("/auth/forgot_password", {"email": "ada@example.com"}).refused(403, "forbidden")
    page = client.get("/account/reset").text
    assert ("This server sends no mail." in page, "<form" in page) == (True, False)
