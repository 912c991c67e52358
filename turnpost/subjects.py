"""The server is a list of subjects. Each says what it brings in the `subject.py` of its folder.

SUBJECT = Subject(routes=[route("api/v1/me/stickers", get=list_stickers)], erase=erase)
"""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import transaction

if TYPE_CHECKING:
    from datetime import datetime

    from django.db.models import OuterRef
    from django.urls import URLPattern
    from msgspec import Struct
    from prometheus_client import Metric

    from accounts.models import Device, User
    from accounts.notifications.kinds import Kind
    from accounts.sending.queue import Source
    from accounts.staff.impartial import ImpartialAdmin
    from games.matches.change import MatchChange
    from games.models import Match
    from webapi.limits.rates import Limit, Quota

# Routes are matched in this order, and reactions, chores and erasures run in it.
SUBJECTS = [
    "games.play",  # First, since it has the busiest route.
    "games.lobby",  # Before `matches/<id>`, which would take `matches/join`.
    "games.notices",
    "games.matches",
    "games.players",
    "games.live",
    "games.clocks",
    "games.phrases",
    "games.ratings",
    "games.clubs",
    "games.leagues",  # After the clubs, since leaving one ends an entry.
    "games.webhooks",  # After the clocks, since a change that completes a pause starts no turn.
    "games.server_api",
    "games.retention",
    "games.api",
    "games.scheduler",
    "games.admin",
    "accounts.me",
    "accounts.app_data",
    "accounts.devices",
    "accounts.friends",
    "accounts.families",
    "accounts.sign_in",
    "accounts.moderation",
    "accounts.preferences",
    "accounts.notifications",  # After those that give it notices to route.
    "accounts.sending",
    "accounts.hints",  # After the badges, which read the hints that this folds away.
    "accounts.staff",
]


@dataclass(frozen=True)
class Sweep:
    """A look for what is due, every few seconds, on a thread or in a Celery task of its own."""

    name: str
    find: Callable[[Callable[[list[Any]], object]], object]
    """Passes batches of ids to the function that it is given."""
    process: Callable[[list[Any]], object] = lambda ids: None
    """Takes one of those batches, perhaps on another worker."""


@dataclass(frozen=True, kw_only=True)
class Subject:
    """All that one folder brings to the server."""

    routes: Sequence[URLPattern] = ()
    """Each operation says how it is served: its lane, its compression and its cheap 304."""
    limits: Sequence[Limit | Quota] = ()
    notices: Sequence[type[Kind]] = ()
    admin: Mapping[Any, type[ImpartialAdmin]] = field(default_factory=dict)
    metrics: Sequence[Callable[[datetime], Iterable[Metric]]] = ()

    reactions: Sequence[Callable[[MatchChange], object]] = ()
    """These run after every change to a match, in its transaction."""
    chores: Sequence[Callable[[], object]] = ()
    """These run in turn every few seconds, so each does a bounded amount."""
    sweeps: Sequence[Sweep] = ()
    sends: Source | None = None
    """What it puts in the queue for other servers."""

    export: Callable[[User, Device], Struct] | None = None
    """Gives its fields of a user's export, for the device that asks."""
    erase_at_once: Callable[[User], object] | None = None
    """Runs in the transaction that closes an account, with the user locked."""
    erase: Callable[[User], Iterator[None] | None] | None = None
    """Runs once the user has left their matches, and again if it fails.

    It runs in one transaction. A generator makes its own instead, and yields after each.
    """
    not_exported: Mapping[Any, str] = field(default_factory=dict)
    """Its models that refer to a user and are left out, each with the reason."""
    not_erased: Mapping[Any, str] = field(default_factory=dict)

    review: Callable[[User], Iterator[None]] | None = None
    """Takes away what a user may no longer have: after a ban, an erasure, growing up or parting.

    It runs with no lock held, and again if it fails. It yields after each transaction.
    """
    follow_new_name: Callable[[User], object] | None = None
    """Tells those who are shown a user's name that it has changed."""
    badge: Callable[[OuterRef], Any] | None = None
    """Gives what a user adds to the number on the app's icon, as a query expression."""
    timeline: Callable[[Match], Iterable[tuple[str, datetime, str]]] | None = None
    """Gives its lines of a match's story in the admin: what kind, when, and the words."""


@cache
def installed() -> list[Subject]:
    """List the server's subjects, and then the operator's own apps."""
    return [*map(load, SUBJECTS), *(_contained(load(a)) for a in settings.TURNPOST_APPS)]


def load(package: str) -> Subject:
    subject: Subject = import_module(f"{package}.subject").SUBJECT
    return subject


def _contained(app: Subject) -> Subject:
    """Keep an app's errors from failing a move, or from passing for an outage in the metrics."""

    def logged(work: Callable[[], Any]) -> Any:
        try:
            return work()
        except Exception:  # Django's `robust` would log its text, which may hold a secret.
            logging.getLogger(__name__).exception("An app's reaction or metrics failed.")

    def after_commit(react: Callable[[MatchChange], object], change: MatchChange) -> None:
        transaction.on_commit(lambda: logged(lambda: react(change)))

    def measure(read: Callable[[datetime], Iterable[Metric]], now: datetime) -> list[Metric]:
        return logged(lambda: list(read(now))) or []

    return replace(
        app,
        reactions=[partial(after_commit, react) for react in app.reactions],
        metrics=[partial(measure, read) for read in app.metrics],
    )
