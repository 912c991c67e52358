"""Empties the outbox, at least once: lease a row, send outside any transaction, mark it sent."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.notifications import channels, letters, push_addresses, routing
from accounts.notifications.channels.base import DeadAddress, Needless, TryLater, Undeliverable
from accounts.notifications.models import Delivery, Notice
from accounts.notifications.preferences import Preferences
from webapi.problems import Forbidden

logger = logging.getLogger(__name__)

LEASE = timedelta(minutes=2)
FIRST_RETRY = timedelta(seconds=30)
MAX_ATTEMPTS = 10
KEPT_FOR = timedelta(days=45)

SWEEP_SIZE = 5000
SHARE = 50
"""One more courier is woken for each this many due deliveries."""


def sweep(wake: Callable[[str], object]) -> None:
    """Route new notices, call `wake` with each channel that has work, and prune old rows."""
    letters.answer_reset_requests()
    for _ in range(0, SWEEP_SIZE, routing.BATCH_SIZE):
        if not routing.route_batch():
            break
    now = timezone.now()
    for channel in channels.configured():
        for _ in range(0, _due(channel, now)[:SWEEP_SIZE].count(), SHARE):
            wake(channel)
    old = Notice.objects.filter(created_at__lt=now - KEPT_FOR).values_list("id", flat=True)
    Notice.objects.filter(id__in=list(old[:SWEEP_SIZE])).delete()


def drain(channel: str) -> None:
    """Send all that is due by one channel."""
    while delivery := _lease(channel):
        outcome = _attempt(delivery)
        Delivery.objects.filter(id=delivery.id).update(**outcome)


def retry(delivery_id: int) -> None:
    failed = Delivery.objects.filter(id=delivery_id, status=Delivery.Status.FAILED)
    if not failed.update(status=Delivery.Status.PENDING, attempts=0, due_at=timezone.now()):
        raise Forbidden("Only a delivery that has failed can be tried again.")


def backlog(now: datetime) -> int:
    """The notices that wait to be routed, and the deliveries that are due."""
    due = sum(_due(channel, now).count() for channel in channels.configured())
    return due + Notice.objects.filter(routed=False).count()


def failures() -> int:
    return Delivery.objects.filter(status=Delivery.Status.FAILED).count()


def _due(channel: str, now: datetime) -> QuerySet[Delivery]:
    return Delivery.objects.filter(status=Delivery.Status.PENDING, channel=channel, due_at__lte=now)


@transaction.atomic
def _lease(channel: str) -> Delivery | None:
    now = timezone.now()
    due = _due(channel, now).select_for_update(skip_locked=True, of=["self"])
    delivery = due.select_related("notice__user", "device").order_by("due_at", "id").first()
    if delivery:
        delivery.due_at = now + LEASE
        delivery.attempts += 1
        delivery.reason = ""
        delivery.save(update_fields=["due_at", "attempts", "reason"])
    return delivery


def _attempt(delivery: Delivery) -> dict[str, Any]:
    """What becomes of the row."""
    preferences, now = Preferences.of(delivery.notice.user), timezone.now()
    if reason := _reason_to_drop(delivery, preferences):
        return {"status": Delivery.Status.DROPPED, "reason": reason}
    if not delivery.notice.address and (morning := preferences.after_quiet(now)) > now:
        return {"due_at": morning, "attempts": delivery.attempts - 1, "reason": Delivery.HELD}
    try:
        channels.get(delivery.channel).send(delivery)
    except Needless:
        return {"status": Delivery.Status.DROPPED, "reason": "It is no longer true."}
    except Exception as error:
        # The error may quote an address, so only the admin has all of it.
        kind = type(error).__name__
        logger.warning("%s was not sent on try %d: %s", delivery, delivery.attempts, kind)
        return _failure(delivery, error)
    return {"status": Delivery.Status.SENT, "sent_at": timezone.now()}


def _reason_to_drop(delivery: Delivery, preferences: Preferences) -> str | None:
    notice, device = delivery.notice, delivery.device
    by_mail = delivery.channel == channels.EMAIL
    if notice.withdrawn:
        return "It is no longer true."
    if not notice.user.is_active:
        return "The account is closed."
    if notice.address:
        return None
    if not preferences.wants(notice.kind, "email" if by_mail else "push"):
        return "It is no longer wanted."
    has_push_address = device and device.push_channel == delivery.channel
    if not (notice.user.verified_email if by_mail else has_push_address):
        return "The address is gone."
    # Sent out of order, it would replace the newer one on the phone.
    newer = Notice.objects.filter(user=notice.user, id__gt=notice.id, withdrawn=False)
    if device and notice.match and newer.filter(match=notice.match, deliveries__device=device):
        return "A newer one replaces it."
    return None


def _failure(delivery: Delivery, error: Exception) -> dict[str, Any]:
    if isinstance(error, DeadAddress) and delivery.device:
        push_addresses.retire(device=delivery.device, dead_since=error.since)
    if isinstance(error, Undeliverable) or delivery.attempts >= MAX_ATTEMPTS:
        return {"status": Delivery.Status.FAILED, "reason": repr(error)}
    usual = FIRST_RETRY * 2 ** (delivery.attempts - 1)
    wait = error.after if isinstance(error, TryLater) else usual
    return {"due_at": timezone.now() + wait, "reason": repr(error)}
