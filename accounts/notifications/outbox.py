"""Writes to the outbox. Call these inside the transaction that the notices are about."""

from collections.abc import Collection

from accounts.notifications.models import Notice


def post(notices: Collection[Notice]) -> None:
    Notice.objects.bulk_create(notices)


def cancel(keys: Collection[str]) -> None:
    """Withdraw what has not gone out yet."""
    pending = Notice.objects.filter(key__in=keys, status=Notice.Status.PENDING)
    pending.update(status=Notice.Status.CANCELLED)
