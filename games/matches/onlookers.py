"""Tells the server which matches a request showed to somebody who has no part in them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from uuid import UUID

from accounts.models import User
from games.models import Match

_noted: ContextVar[dict[UUID, bool] | None] = ContextVar("onlookers", default=None)


@contextmanager
def noting() -> Iterator[dict[UUID, bool]]:
    """Gather each match that is looked at in the block, and whether the viewer only watches it."""
    noted: dict[UUID, bool] = {}
    before = _noted.set(noted)
    try:
        yield noted
    finally:
        _noted.reset(before)


def note(match: Match, *, viewer: User) -> None:
    """Note a look at a match. Its players, those invited and their guardians have a part in it."""
    if (noted := _noted.get()) is not None:
        noted[match.id] = not (match.is_for(viewer) or match.child_of(viewer))
