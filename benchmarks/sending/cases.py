"""Runs the cases one after another on one stack, and clears the outbox between them."""

from dataclasses import dataclass

from django.db import transaction

from accounts.notifications.models import Delivery, Notice
from benchmarks.sending import backlog, many_devices, reset_mail, short_clocks
from benchmarks.stack import Site
from harness.processes import wait_until
from harness.receivers import Fcm

ANSWER_SECONDS = 0.05


@dataclass
class Sizes:
    pushes: int = 50_000
    people: int = 10_000
    matches: int = 60
    turn_seconds: int = 40
    mails: int = 40
    devices: int = 2000
    strangers: int = 20
    slow_seconds: float = 2
    """How long a slow provider or mail server takes to answer."""
    cap: float = 90
    """The most seconds that a case waits. It then reports what it has."""


TINY = Sizes(
    pushes=20,
    people=10,
    matches=3,
    turn_seconds=8,
    mails=4,
    devices=10,
    strangers=2,
    slow_seconds=0.2,
    cap=20,
)


def measure(site: Site, sizes: Sizes) -> dict[str, float]:
    site.use_copy("sending", of="empty")
    with (
        Fcm(ANSWER_SECONDS) as fcm,
        site.stack(**fcm.variables(site.folder), TURNPOST_EMAIL_DELAY_SECONDS=0) as stack,
    ):
        found = reset_mail.measure(stack, sizes.mails, delay=sizes.slow_seconds, cap=sizes.cap)
        _clear_outbox()
        found |= many_devices.measure(stack, fcm, sizes.devices, sizes.strangers, cap=sizes.cap)
        phones = backlog.add_phones(sizes.people)
        # The same instant goes second, so the rows that the first leaves can only count against it.
        for name, apart in (("spread", backlog.APART), ("same_instant", backlog.TOGETHER)):
            _clear_outbox()
            rate, sent = backlog.measure(fcm, phones, sizes.pushes, apart=apart, cap=sizes.cap)
            found |= {f"{name}_pushes_a_second": rate, f"{name}_pushes_sent": sent}
        ratio = found["same_instant_pushes_a_second"] / found["spread_pushes_a_second"]
        found["same_instant_vs_spread"] = ratio
        _clear_outbox()
        # Last, since its clocks go on making notices.
        fcm.delay = sizes.slow_seconds
        return found | short_clocks.measure(stack, fcm, sizes.matches, sizes.turn_seconds)


def _clear_outbox() -> None:
    """Drop what a case has left, which would be a backlog for the next."""
    pending = Delivery.objects.filter(status=Delivery.Status.PENDING)

    @transaction.atomic
    def drop() -> bool:
        free = pending.select_for_update(skip_locked=True)  # Waiting could deadlock with a sender.
        Delivery.objects.filter(id__in=free.values("id")).update(status=Delivery.Status.DROPPED)
        return not pending.exists()

    wait_until(lambda: not Notice.objects.filter(routed=False).exists())
    wait_until(drop)
