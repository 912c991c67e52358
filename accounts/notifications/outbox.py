"""Writes to the outbox. Call these inside the transaction that the notices are about."""

from collections.abc import Collection
from datetime import datetime
from typing import Any
from uuid import UUID

import msgspec
from django.db.models import Case, F, QuerySet, Value, When

import store
from accounts.contacts import rule
from accounts.hints import posting as hints
from accounts.models import User
from accounts.notifications.models import Notice

store.check(Notice)

_WITHDRAWN = ("withdrawn", "read", "routed")


def new_notice(user: User, kind: str, *, at: datetime, message: str = "", **params: Any) -> Notice:
    """It is stored when it is posted. `params` name people by id. `message` is usually `kind`."""
    content = {"message": message or kind, "params": msgspec.to_builtins(params)}
    return store.new(Notice, user=user, kind=kind, created_at=at, **content)


def post(notices: Collection[Notice]) -> None:
    """Store notices, but none for a bot or a closed account, or that may not reach its reader."""
    notices = [notice for notice in notices if notice.user.is_active and is_allowed(notice)]
    store.insert(notices)
    hints.post([notice.user_id for notice in notices], inbox=True)


def is_allowed(notice: Notice) -> bool:
    """Ask the rule of contact. It is asked again before the notice is sent."""
    params = notice.params
    return rule.may_be_told(notice.user, by=params.get("by"), child=params.get("child"))


def withdraw_refused(user_ids: Collection[UUID]) -> None:
    """Withdraw what these users have not read, from those who may no longer reach them."""
    unread = Notice.objects.filter(user__in=list(user_ids), read=False, params__has_key="by")
    if ids := [notice.id for notice in unread.select_related("user") if not is_allowed(notice)]:
        _hint_at(refused := Notice.objects.filter(id__in=ids))
        refused.update(**dict.fromkeys(_WITHDRAWN, True))


def withdraw(user: User, key: str, *, kind: str | None = None) -> None:
    """These no longer hold: what has not gone out stays in, and none counts as unread."""
    if kind is None:
        store.raise_flags(Notice, _WITHDRAWN, key=key)
    else:
        _standing(key).filter(kind=kind).update(**dict.fromkeys(_WITHDRAWN, True))
    if user.is_active:
        hints.post([user.id], inbox=True)


def mark_read(user: User, *, match_id: UUID) -> None:
    if user.is_active:
        store.raise_flags(Notice, ("read",), user=user.id, match=match_id)
        hints.post([user.id], inbox=True)


def postpone(key: str, *, expires_at: datetime | None, warning: str) -> None:
    """`warning` is for those that hold their own words."""
    _hint_at(notices := _standing(key))
    warnings = Case(When(message="", then=Value(warning)), default=Value(""))
    notices.update(expires_at=expires_at, warning=warnings)


def take_names_out(notices: QuerySet[Notice]) -> None:
    """Of those that hold their own words, leave only the subjects."""
    _hint_at(notices := notices.filter(message=""))
    notices.update(text=F("subject"))


def forget_match(user_ids: Collection[UUID], *, match_id: UUID) -> None:
    """They can no longer open it, so no notice may lead there."""
    if user_ids:
        _hint_at(notices := Notice.objects.filter(user__in=user_ids, match=match_id))
        notices.update(match=None)


def delete(notices: QuerySet[Notice]) -> None:
    _hint_at(notices.filter(read=False))
    notices.delete()


def _hint_at(notices: QuerySet[Notice]) -> None:
    hints.post(notices.values_list("user", flat=True).distinct(), inbox=True)


def _standing(key: str) -> QuerySet[Notice]:
    return Notice.objects.filter(key=key, withdrawn=False)
