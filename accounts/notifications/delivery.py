"""What the outbox brings to the queue."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Count, Min, Q
from django.utils import timezone

from accounts.notifications import channels, outbox, routing
from accounts.notifications.channels.base import UNTRUE
from accounts.notifications.models import Delivery, Notice
from accounts.sending import health, leases
from accounts.sending.health import Health
from accounts.sending.models import PENDING
from accounts.sending.queue import QUEUE, Source

ROUTING = "routing"
KEPT_FOR = timedelta(days=45)
SWEEP_SIZE = 5000


def health_of_senders(now: datetime) -> list[Health]:
    """Report on each sender, and in the same way on the notices that have no deliveries yet."""
    new = Notice.objects.filter(routed=False).aggregate(count=Count("id"), since=Min("created_at"))
    unrouted = Health(ROUTING, backlog=new["count"], oldest=now - (new["since"] or now))
    return [unrouted, *(health.of(sender, now) for sender in QUEUE.senders())]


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
    """Drop in bulk the mail that was withdrawn as it waited. Most is, and its sender is slower."""
    due = Delivery.objects.filter(PENDING, channel=channels.EMAIL, due_at__lte=timezone.now())
    overtaken = due.filter(is_ready=False, notice__withdrawn=True)
    leases.update_in_batches(overtaken, status=Delivery.Status.DROPPED, reason=UNTRUE)


SOURCE = Source(
    channels.senders,
    after_commit=[_route_pressing],
    sweep=[_route_all, _drop_overtaken_mail, _delete_old],
)
