"""How fast a large backlog of pushes goes out, as when quiet hours end."""

import time
from datetime import timedelta
from itertools import cycle, islice
from uuid import uuid4

from django.db import connection, transaction
from django.utils import timezone

from accounts.models import Device
from accounts.notifications.models import Delivery, Notice
from benchmarks import bulk, scripts
from benchmarks.sending.lobbies import wait_at_most
from harness.receivers import Fcm

TOGETHER, APART = timedelta(), timedelta(microseconds=1)
BATCH_SIZE = 2000


def add_phones(people: int) -> list[Device]:
    bulk.add_people(scripts.new_player().user, range(people))
    bulk.make_phones(phones := Device.objects.filter(user__username__startswith="player"))
    return list(phones)


def measure(
    fcm: Fcm, phones: list[Device], count: int, *, apart: timedelta, cap: float
) -> tuple[float, int]:
    """Return the pushes a second, from the first to the last or to the cap, and how many went."""
    seen = len(fcm.pushes)
    notices, due = _load(phones, count, apart)
    came: dict[str, float] = {}

    def have_all_come() -> bool:
        nonlocal seen
        new = fcm.pushes[seen:]
        seen += len(new)
        for push in new:
            if push.notice in notices:
                came.setdefault(push.notice, push.at)
        return len(came) == count

    wait_at_most(due + cap - time.time(), have_all_come)
    if not came:
        raise RuntimeError("No push of the backlog was sent.")
    ended = max(came.values()) + fcm.delay if len(came) == count else time.time()
    return len(came) / (ended - min(came.values())), len(came)


def _load(phones: list[Device], count: int, apart: timedelta) -> tuple[set[str], float]:
    """Store a backlog, and return the notices' ids and when the first is due."""
    began, receivers = timezone.now(), list(islice(cycle(phones), count))
    opponents = islice(cycle(phones), 1, None)
    notices = [_notice(phone, other) for phone, other in zip(receivers, opponents, strict=False)]
    with transaction.atomic(), connection.cursor() as cursor:
        Notice.objects.bulk_create(notices, BATCH_SIZE)
        # The deliveries take about as long to load as the notices did, and must not be due before.
        now = timezone.now()
        due = now + 1.5 * (now - began) + timedelta(seconds=0.5)
        deliveries = (
            Delivery(notice=notice, channel="fcm", device=phone, due_at=due + number * apart)
            for number, (notice, phone) in enumerate(zip(notices, receivers, strict=True))
        )
        Delivery.objects.bulk_create(deliveries, BATCH_SIZE)
        # Rows that had waited all night would have been analysed.
        cursor.execute("ANALYZE")
    return {str(notice.public_id) for notice in notices}, max(due.timestamp(), time.time())


def _notice(phone: Device, opponent: Device) -> Notice:
    now, match = timezone.now(), uuid4()
    return Notice(
        user_id=phone.user_id,
        kind="your_turn",
        message="your_turn",
        params={"game": scripts.MANIACS, "opponents": [str(opponent.user_id)], "at_stake": "skip"},
        match=match,
        key=f"backlog/{match}",
        created_at=now,
        expires_at=now + timedelta(days=1),
        routed=True,
    )
