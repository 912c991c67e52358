"""A user's own notices."""

from collections.abc import Collection
from uuid import UUID

from django.db.models import QuerySet

from accounts.models import User
from accounts.notifications.models import Notice
from accounts.notifications.preferences import DIGEST


def notices(*, viewer: User) -> QuerySet[Notice]:
    return Notice.objects.filter(user=viewer, address="").exclude(kind=DIGEST)


def unread(*, viewer: User) -> QuerySet[Notice]:
    return notices(viewer=viewer).filter(read=False)


def page(
    *, viewer: User, only_unread: bool, before: UUID | None, limit: int
) -> tuple[list[Notice], UUID | None]:
    """Newest first, and the `before` of the next page."""
    rows = unread(viewer=viewer) if only_unread else notices(viewer=viewer)
    if before:
        rows = rows.filter(id__lt=notices(viewer=viewer).filter(public_id=before).values("id")[:1])
    found = list(rows.order_by("-id")[: limit + 1])
    return found[:limit], found[limit - 1].public_id if len(found) > limit else None


def mark_read(*, viewer: User, ids: Collection[UUID] | None) -> None:
    """These notices, or with `None` all of them."""
    rows = unread(viewer=viewer)
    # One by one: a move locks the notices that it withdraws, in an order of its own.
    for notice in rows if ids is None else rows.filter(public_id__in=ids):
        rows.filter(id=notice.id).update(read=True)
