"""When the pushes that quiet hours held back go out."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Device
from accounts.notifications import outbox
from accounts.notifications.models import Delivery
from tests.support.notices import reminder

pytestmark = pytest.mark.django_db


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
