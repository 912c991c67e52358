"""A user's own notices."""

from collections.abc import Collection
from functools import cache
from typing import Annotated
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from rest_framework.fields import BooleanField, IntegerField, UUIDField

from accounts.hints import posting as hints
from accounts.models import User
from accounts.notifications import kinds
from accounts.notifications.models import Notice
from webapi.routing.paging import PageQuery


class InboxQuery(PageQuery, frozen=True):
    unread: Annotated[bool, BooleanField(default=False, help_text="List only the unread.")]
    before: Annotated[UUID | None, UUIDField(required=False, help_text="A notice to start after.")]
    cursor: Annotated[
        int | None, IntegerField(min_value=0, required=False, help_text="From a `next` link.")
    ]


@cache
def shown() -> QuerySet[Notice]:
    """Select the notices that belong in an inbox: what is true, and of one matter the newest."""
    standing = Notice.objects.filter(withdrawn=False)
    newer = standing.filter(key=OuterRef("key"), user=OuterRef("user"), id__gt=OuterRef("id"))
    return standing.filter(Q(key="") | ~Exists(newer), kind__in=[*kinds.in_inbox()])


def page(*, viewer: User, query: InboxQuery) -> tuple[list[Notice], int | None]:
    """Give a page, newest first, and the next one's cursor, which outlives a deleted notice."""
    rows = viewer.notices.all() & (shown().filter(read=False) if query.unread else shown())
    if query.cursor is not None:
        rows = rows.filter(id__lt=query.cursor)
    elif query.before:
        rows = rows.filter(id__lt=viewer.notices.filter(public_id=query.before).values("id")[:1])
    found = list(rows.order_by("-id")[: query.limit + 1])
    notices = found[: query.limit]
    return notices, notices[-1].id if len(found) > query.limit else None


def mark_read(*, viewer: User, ids: Collection[UUID] | None) -> None:
    """Mark these notices read, or with `None` all of them."""
    rows = viewer.notices.filter(read=False, created_at__lte=timezone.now())
    rows = rows.filter(kind__in=kinds.in_inbox())
    rows = rows if ids is None else rows.filter(public_id__in=ids)
    # A move locks the notices that it withdraws in an order of its own. So each round waits only
    # for its first row, and leaves to the next round any other that is locked.
    while rows.exists():
        with transaction.atomic():
            rows.select_for_update().first()
            free = rows.select_for_update(skip_locked=True).values("id")
            Notice.objects.filter(id__in=free).update(read=True)
            hints.post([viewer.id], inbox=True)
