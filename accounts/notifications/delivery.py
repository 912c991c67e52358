"""Empties the outbox, at least once: lease a row, send outside any transaction, mark it sent."""

import logging
import time
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.notifications import mail
from accounts.notifications.models import Notice

logger = logging.getLogger(__name__)

LEASE = timedelta(minutes=2)
FIRST_RETRY = timedelta(seconds=30)
MAX_ATTEMPTS = 10
KEPT_FOR = timedelta(days=30)

SWEEP_SIZE = 1000
BATCH_SIZE = 50
BATCH_SECONDS = 5


def sweep(dispatch: Callable[[list[UUID]], object]) -> None:
    """Hand the due notices to `dispatch` in batches, and drop old ones."""
    now = timezone.now()
    due = list(_due(now).order_by("due_at").values_list("id", flat=True)[:SWEEP_SIZE])
    for start in range(0, len(due), BATCH_SIZE):
        dispatch(due[start : start + BATCH_SIZE])
    old = Notice.objects.filter(created_at__lt=now - KEPT_FOR).values_list("id", flat=True)
    Notice.objects.filter(id__in=list(old[:SWEEP_SIZE])).delete()


def deliver(notice_ids: Sequence[UUID]) -> None:
    """A slow mail server cuts the batch short, to free the worker. The rest stay due."""
    give_up_at = time.monotonic() + BATCH_SECONDS
    for notice_id in notice_ids:
        if time.monotonic() > give_up_at:
            return
        if notice := _lease(notice_id):
            _attempt(notice)


def _due(now: datetime) -> QuerySet[Notice]:
    return Notice.objects.filter(status=Notice.Status.PENDING, due_at__lte=now)


def _lease(notice_id: UUID) -> Notice | None:
    now = timezone.now()
    if _due(now).filter(id=notice_id).update(due_at=now + LEASE, attempts=F("attempts") + 1):
        return Notice.objects.select_related("user").filter(id=notice_id).first()
    return None


def _attempt(notice: Notice) -> None:
    row = Notice.objects.filter(id=notice.id)
    if not (notice.user.email and notice.user.is_active):
        row.update(status=Notice.Status.UNADDRESSED)
        return
    try:
        mail.send(notice)
    except Exception as error:
        logger.warning("Notice %s was not sent on try %d: %r", notice.id, notice.attempts, error)
        hopeless = isinstance(error, mail.Undeliverable) or notice.attempts >= MAX_ATTEMPTS
        # A move may have cancelled it meanwhile, and then it stays cancelled.
        row.filter(status=Notice.Status.PENDING).update(
            status=Notice.Status.FAILED if hopeless else Notice.Status.PENDING,
            due_at=timezone.now() + FIRST_RETRY * 2 ** min(notice.attempts - 1, MAX_ATTEMPTS),
            error=repr(error),
        )
    else:
        row.update(status=Notice.Status.SENT, sent_at=timezone.now(), error="")
