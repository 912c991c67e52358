"""Writes hints. Call these inside the transaction that makes the change."""

import random
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any
from uuid import UUID

from django.utils import timezone

import store
from accounts.hints import channel
from accounts.models import Hint, User
from turnpost import subjects

store.check(Hint)

_ROWS_A_STATEMENT = 10
"""The most rows for the store, which prepares a statement for each count. The ORM writes more."""

_gathered: ContextVar[dict[UUID, dict[str, Any]] | None] = ContextVar("hints", default=None)


def post(user_ids: Iterable[UUID], **what: Any) -> None:
    """Post a hint for each user, which changes their ETags. `what` are columns of a `Hint`."""
    if (gathered := _gathered.get()) is None:
        _save(dict.fromkeys(user_ids, what))
    else:
        for user_id in user_ids:
            gathered.setdefault(user_id, {}).update(what)


@contextmanager
def merged() -> Iterator[None]:
    """Merge a block's hints into one for each user. The block may be about one match only."""
    gathered: dict[UUID, dict[str, Any]] = {}
    before = _gathered.set(gathered)
    try:
        yield
    finally:
        _gathered.reset(before)
    _save(gathered)


def post_new_name(user: User) -> None:
    """Post a hint for everybody who is shown this user's name."""
    for subject in subjects.installed():
        if subject.follow_new_name:
            subject.follow_new_name(user)


def _save(hints: dict[UUID, dict[str, Any]]) -> None:
    now = timezone.now()
    rows = [
        store.new(Hint, user=user_id, weight=1 + random.getrandbits(30), at=now, **what)
        for user_id, what in hints.items()
    ]
    if len(rows) <= _ROWS_A_STATEMENT:
        store.insert(rows)
    else:
        Hint.objects.bulk_create(rows, batch_size=1000)
    channel.publish_on_commit(rows)
