"""What the outbox brings to the queue."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Count, Min, Q
from django.utils import timezone

from accounts.moderation import staff_emails
from accounts.notifications import channels, outbox, routing
from accounts.notifications.channels.base import UNTRUE
from accounts.notifications.models import Delivery, Notice
from accounts.sending import leases
from accounts.sending.health import Health
from accounts.sending.models import PENDING
from accounts.sending.queue import Source
from accounts.sign_in import resets

ROUTING = "routing"
KEPT_FOR = timedelta(days=45)
SWEEP_SIZE = 5000


def health_of_routing(now: datetime) -> Health:
    """Report on the notices that have no deliveries yet, as on a sender's rows."""
    new = Notice.objects.filter(routed=False).aggregate(count=Count("id"), since=Min("created_at"))
    return Health(ROUTING, backlog=new["count"], oldest=now - (new["since"] or now))


def _route_pressing() -> bool:
    if has_more := routing.route_batch(routing.pressing()):
        routing.route_batch(~Q(address=""))  # A reset does not wait behind a burst.
    return has_more


def _route_all() -> None:
    for _ in range(0, SWEEP_SIZE, routing.BATCH_SIZE):
        if not routing.route_batch():
            break


def _delete_old() -> None:
    old = Notice.objects.filter(created_at__lt=timezone.now() - KEPT_FOR)
    if ids := list(old.values_list("id", flat=True)[:SWEEP_SIZE]):
        with transaction.atomic():
            outbox.delete(Notice.objects.filter(id__in=ids))


def _drop_overtaken_mail() -> None:
    """Most mail is withdrawn while it waits, and its sender would take it a few at a time."""
    due = Delivery.objects.filter(PENDING, channel=channels.EMAIL, due_at__lte=timezone.now())
    overtaken = due.filter(is_ready=False, notice__withdrawn=True)
    leases.update_in_batches(overtaken, status=Delivery.Status.DROPPED, reason=UNTRUE)


SOURCE = Source(
    channels.senders,
    after_commit=[resets.answer_requests, _route_pressing],
    sweep=[
        resets.answer_requests,
        staff_emails.send_batch_if_due,
        _route_all,
        _drop_overtaken_mail,
        _delete_old,
    ],
)
