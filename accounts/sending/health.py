"""How each sender is keeping up, for the admin's front page and for metrics."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Count, Min, Q, QuerySet

from accounts.sending.models import FAILED, PENDING, RETRYING
from accounts.sending.sender import Sender

ALARM_AGE = timedelta(minutes=1)


class Health(NamedTuple):
    name: str
    backlog: int
    """The rows that are due or under way, and have not failed yet."""
    oldest: timedelta
    """How long ago the oldest of those should have gone. Renewing its lease does not reset this."""
    retries: int = 0
    oldest_retry: timedelta = timedelta()
    retry_error: str = ""
    failed: int = 0
    failure: str = ""

    @property
    def is_late(self) -> bool:
        return self.oldest >= ALARM_AGE


def of(sender: Sender[Any], now: datetime) -> Health:
    rows = sender.rows()
    waiting = rows.filter(PENDING, first_due_at__lte=now).aggregate(
        backlog=Count("id", filter=Q(error="")),
        retries=Count("id", filter=~Q(error="")),
        since=Min("first_due_at", filter=Q(error="")),
        retrying_since=Min("first_due_at", filter=~Q(error="")),
    )
    return Health(
        name=sender.name,
        backlog=waiting["backlog"],
        retries=waiting["retries"],
        oldest=now - (waiting["since"] or now),
        oldest_retry=now - (waiting["retrying_since"] or now),
        retry_error=_latest_error(rows.filter(RETRYING)),
        failed=rows.filter(FAILED).count(),
        failure=_latest_error(rows.filter(FAILED)),
    )


def _latest_error(rows: QuerySet[Any]) -> str:
    return rows.order_by("-id").values_list("error", flat=True).first() or ""
