"""Empties the outbox, at least once: lease a row, send outside any transaction, mark it sent."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.db import Error, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import language
from accounts.notifications import (
    account_emails,
    apple_grants,
    badges,
    channels,
    outbox,
    push_addresses,
    routing,
    staff_emails,
)
from accounts.notifications.channels.base import DeadAddress, Needless, TryLater, Undeliverable
from accounts.notifications.models import Delivery, Notice
from accounts.notifications.preferences import BADGE, Preferences
from webapi import languages
from webapi.network_errors import in_words

logger = logging.getLogger(__name__)

LEASE = timedelta(minutes=2)
RENEW_EVERY = timedelta(seconds=30)
FIRST_RETRY = timedelta(seconds=30)
MAX_ATTEMPTS = 10
KEPT_FOR = timedelta(days=45)

SWEEP_SIZE = 5000
SHARE = 50
"""One more sender is woken for each this many due deliveries."""


def sweep(wake: Callable[[str], object]) -> None:
    """Route new notices, call `wake` with each channel that has work, and prune old rows."""
    account_emails.answer_reset_requests()
    staff_emails.send_batch_if_due()
    for _ in range(0, SWEEP_SIZE, routing.BATCH_SIZE):
        if not routing.route_batch():
            break
    now = timezone.now()
    for channel in channels.configured():
        for _ in range(0, _due(channel, now)[:SWEEP_SIZE].count(), SHARE):
            wake(channel)
    if apple_grants.due().exists():
        wake(apple_grants.SENDER)
    old = Notice.objects.filter(created_at__lt=now - KEPT_FOR).values_list("id", flat=True)
    if ids := list(old[:SWEEP_SIZE]):
        with transaction.atomic():
            outbox.delete(Notice.objects.filter(id__in=ids))


def drain(channel: str) -> None:
    """Send all that is due by one channel."""
    if channel == apple_grants.SENDER:
        apple_grants.drain()
    while delivery := _lease(channel):
        with _renewing_lease(delivery):
            outcome = _attempt(delivery)
        Delivery.objects.filter(id=delivery.id).update(**outcome)


def backlog(now: datetime) -> int:
    """The notices that wait to be routed, and the deliveries that are due."""
    due = sum(_due(channel, now).count() for channel in channels.configured())
    return due + Notice.objects.filter(routed=False).count() + apple_grants.due().count()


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


@contextmanager
def _renewing_lease(delivery: Delivery) -> Iterator[None]:
    """A send may take many minutes, but a dead sender's row should not wait that long."""
    done = threading.Event()

    def renew() -> None:
        while not done.wait(RENEW_EVERY.total_seconds()):
            try:
                row = Delivery.objects.filter(id=delivery.id, attempts=delivery.attempts)
                row.update(due_at=timezone.now() + LEASE)
            except Error:
                logger.warning("The lease of %s was not renewed.", delivery)
            finally:
                connection.close()

    thread = threading.Thread(target=renew, name="lease", daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _attempt(delivery: Delivery) -> dict[str, Any]:
    """What becomes of the row."""
    preferences, now = Preferences.of(delivery.notice.user), timezone.now()
    if reason := _reason_to_drop(delivery, preferences):
        return {"status": Delivery.Status.DROPPED, "reason": reason}
    could_wake = not delivery.notice.address and delivery.notice.kind != BADGE
    if could_wake and (morning := preferences.after_quiet(now)) > now:
        return {"due_at": morning, "attempts": delivery.attempts - 1, "reason": Delivery.HELD}
    if delivery.device:
        badges.bring_up_to_date(delivery.device)
    try:
        with languages.override(_language(delivery.notice)):
            channels.get(delivery.channel).send(delivery)
    except Needless:
        return {"status": Delivery.Status.DROPPED, "reason": "It is no longer true."}
    except Exception as error:
        # The error may quote an address, so only the admin has all of it.
        kind = type(error).__name__
        logger.warning("%s was not sent on try %d: %s", delivery, delivery.attempts, kind)
        return _failure(delivery, error)
    return {"status": Delivery.Status.SENT, "sent_at": timezone.now()}


def _language(notice: Notice) -> str:
    return languages.ENGLISH if notice.kind == staff_emails.KIND else language.of(notice.user)


def _reason_to_drop(delivery: Delivery, preferences: Preferences) -> str | None:
    notice, device = delivery.notice, delivery.device
    by_mail = delivery.channel == channels.EMAIL
    if notice.withdrawn:
        return "It is no longer true."
    if not notice.user.is_active:
        return "The account is closed."
    if notice.address:
        return None
    if not outbox.is_allowed(notice):
        return "It may no longer reach them."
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
        return {"status": Delivery.Status.FAILED, "error": in_words(error)}
    usual = FIRST_RETRY * 2 ** (delivery.attempts - 1)
    wait = error.after if isinstance(error, TryLater) else usual
    return {"due_at": timezone.now() + wait, "error": in_words(error)}
