"""Writes to the outbox. Call these inside the transaction that the notices are about."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

import msgspec
from django.db.models import QuerySet

import store
from accounts.contacts import rule
from accounts.hints import posting as hints
from accounts.models import User
from accounts.notifications import kinds
from accounts.notifications.kinds import Kind
from accounts.notifications.models import Notice

store.check(Notice)

_WITHDRAWN = ("withdrawn", "read", "routed")
_ROWS_A_STATEMENT = 10
"""The store prepares a statement for each count of rows, and a club can have hundreds to tell."""


def new_notice(
    user: User,
    content: Kind,
    *,
    at: datetime,
    message: str = "",
    is_seen: bool = False,
    **columns: Any,
) -> Notice:
    """Make a notice, to be posted. `message` says which of its kind's texts it has.

    One that `is_seen` is only for the record, since its reader saw it happen.
    """
    return store.new(
        Notice,
        user=user,
        kind=content.name,
        message=message or content.name,
        params=msgspec.to_builtins(content),
        created_at=at,
        read=is_seen,
        routed=is_seen,
        **columns,
    )


def post(notices: Sequence[Notice]) -> None:
    """Store notices, but none for a bot or a closed account, or that may not reach its reader.

    One that could not be worded raises `ValueError`.
    """
    for notice in notices:
        kinds.content(notice)
    notices = [notice for notice in notices if notice.user.is_active and is_allowed(notice)]
    for start in range(0, len(notices), _ROWS_A_STATEMENT):
        store.insert(notices[start : start + _ROWS_A_STATEMENT])
    hints.post([notice.user_id for notice in notices], inbox=True)


def is_allowed(notice: Notice) -> bool:
    """Ask the rule of contact about a notice. It is asked again before the notice is sent."""
    params = notice.params
    return rule.may_be_told(notice.user, by=params.get("by"), child=params.get("child"))


def withdraw_refused(user_ids: Collection[UUID], *, by: User | None = None) -> None:
    """Withdraw what these users have not read, from those who may no longer reach them.

    With `by`, only that person's notices are looked at.
    """
    unread = Notice.objects.filter(user__in=list(user_ids), read=False, params__has_key="by")
    unread = unread.filter(params__by=str(by.id)) if by else unread
    if ids := [notice.id for notice in unread.select_related("user") if not is_allowed(notice)]:
        _hint_at(refused := Notice.objects.filter(id__in=ids))
        refused.update(**dict.fromkeys(_WITHDRAWN, True))


def withdraw(user: User, key: str, *, kind: type[Kind] | None = None) -> None:
    """Take notices that no longer hold out of the inbox, and stop any that is not yet sent."""
    if kind is None:
        store.set_true(Notice, _WITHDRAWN, key=key)
    else:
        _not_withdrawn(key).filter(kind=kind.name).update(**dict.fromkeys(_WITHDRAWN, True))
    if user.is_active:
        hints.post([user.id], inbox=True)


def withdraw_from_all(key: str) -> None:
    """Withdraw notices whose key many readers share."""
    _hint_at(notices := _not_withdrawn(key))
    notices.update(**dict.fromkeys(_WITHDRAWN, True))


def mark_read(user: User, *, match_id: UUID, device_id: UUID | None) -> None:
    """Note that a user has acted in a match. The device that they used needs no badge push."""
    if user.is_active:
        store.set_true(Notice, ("read",), user=user.id, match=match_id)
        hints.post([user.id], inbox=True, device=device_id)


def postpone(key: str, *, expires_at: datetime | None) -> None:
    _hint_at(notices := _not_withdrawn(key))
    notices.update(expires_at=expires_at)


def forget_match(user_ids: Collection[UUID], *, match_id: UUID) -> None:
    """Unlink these users' notices from a match that they can no longer open."""
    if user_ids:
        _hint_at(notices := Notice.objects.filter(user__in=user_ids, match=match_id))
        notices.update(match=None)


def delete(notices: QuerySet[Notice]) -> None:
    # Locked first, or one that is being routed would gain a delivery, and fail the deletion.
    locked = notices.select_for_update(of=["self"]).order_by("id")
    notices = Notice.objects.filter(id__in=list(locked.values_list("id", flat=True)))
    _hint_at(notices.filter(read=False, user__is_active=True))
    notices.delete()


def _hint_at(notices: QuerySet[Notice]) -> None:
    hints.post(notices.values_list("user", flat=True).distinct(), inbox=True)


def _not_withdrawn(key: str) -> QuerySet[Notice]:
    return Notice.objects.filter(key=key, withdrawn=False)
