"""Writes to the outbox. Call these inside the transaction that the notices are about."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import F, QuerySet

from accounts.notifications.models import Notice
from webapi import sql


def post(notices: Collection[Notice]) -> None:
    """Bots and closed accounts are not active, and get none."""
    sql.insert([notice for notice in notices if notice.user.is_active])


def withdraw(keys: Collection[str], *, kind: str | None = None) -> None:
    """These no longer hold: what has not gone out stays in, and none counts as unread."""
    flags = ("withdrawn", "read", "routed")
    if kind is None:
        # One by one: prepared for a list, the statement may be planned as a scan.
        for key in keys:
            sql.raise_flags(Notice, flags, key=key)
    else:
        _standing(keys).filter(kind=kind).update(**dict.fromkeys(flags, True))


def postpone(key: str, *, expires_at: datetime | None, warning: str) -> None:
    _standing([key]).update(expires_at=expires_at, warning=warning)


def take_names_out(notices: QuerySet[Notice]) -> None:
    """Leave only their subjects."""
    notices.update(text=F("subject"))


def _standing(keys: Collection[str]) -> QuerySet[Notice]:
    return Notice.objects.filter(key__in=keys, withdrawn=False)
