"""The queue's statements, each for a batch of rows.

None waits for a row that is locked, so the queue cannot deadlock with a request.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.sending.models import PENDING, READY, Queued
from accounts.sending.outcomes import Held, Needless, TooFast, TryLater, Undeliverable
from accounts.sending.sender import Result, Sender
from webapi.observability.network_errors import in_words

Status = Queued.Status

LEASE = timedelta(seconds=30)
"""How long a dead sender's rows wait. A living one renews it."""
LONGEST_THROTTLING = timedelta(days=3)
BATCH_SIZE = 5000
BATCHES_A_SWEEP = 20


class Taken(NamedTuple):
    owners: dict[int, object]
    """The owner of each leased row by its id, the most urgent first."""
    left_some: bool


def update_in_batches(rows: QuerySet[Any], **values: object) -> None:
    """Update rows out of this queryset, in short transactions. A later sweep gets any left."""
    for _ in range(BATCHES_A_SWEEP):
        if not rows.exists():  # On SQLite, a transaction would take the write lock.
            return
        with transaction.atomic():
            free = _unlocked(rows).values("id")[:BATCH_SIZE]
            if rows.model.objects.filter(id__in=free).update(**values) < BATCH_SIZE:
                return


def mark_ready(sender: Sender[Any]) -> None:
    """Mark as ready the rows whose time has come, or whose lease has run out."""
    due = sender.rows().filter(PENDING, is_ready=False, due_at__lte=timezone.now())
    update_in_batches(due, is_ready=True)


def has_ready(sender: Sender[Any]) -> bool:
    return bool(_ready(sender).values("id")[:1])


@transaction.atomic
def take(sender: Sender[Any], *, busy_for: Collection[object]) -> Taken:
    """Lease the most urgent rows that there is room for. `busy_for` has an owner for each send."""
    room, share = sender.in_flight - len(busy_for), max(1, sender.in_flight // 4)
    counts, owners, left_some = Counter(busy_for), dict[int, object](), True
    while left_some and len(owners) < room:
        served = [owner for owner, count in counts.items() if count >= share]
        others = _ready(sender).exclude(**{f"{sender.owner}__in": served}).exclude(id__in=[*owners])
        wanted = room - len(owners)
        found = list(_unlocked(others).values_list("id", sender.owner)[:wanted])
        left_some = len(found) == wanted
        for id, owner in found:
            if counts[owner] < share:
                counts[owner] += 1
                owners[id] = owner
    lease = {"is_ready": False, "due_at": timezone.now() + LEASE}
    sender.rows().filter(id__in=owners).update(**lease, attempts=F("attempts") + 1, reason="")
    return Taken(owners, left_some or max(counts.values(), default=0) >= share)


@transaction.atomic
def renew(sender: Sender[Any], ids: Collection[int]) -> None:
    free = _unlocked(sender.rows().filter(PENDING, id__in=ids)).values("id")
    sender.rows().filter(id__in=free).update(is_ready=False, due_at=timezone.now() + LEASE)


@transaction.atomic
def record(sender: Sender[Any], results: Sequence[Result[Any]]) -> set[int]:
    """Store what came of some sends. Gives the ids of rows that were locked, to come back for."""
    now, ids = timezone.now(), {result.row.id for result in results}
    rows = sender.rows().model.objects
    free = set(_unlocked(rows.filter(id__in=ids)).values_list("id", flat=True))
    results = [result for result in results if result.row.id in free]
    alike = defaultdict[tuple[tuple[str, object], ...], list[int]](list)
    for result in results:
        alike[tuple(_columns(sender, result, now).items())].append(result.row.id)
    for columns, same in alike.items():
        # Staff may have dismissed it meanwhile. Only having been sent overrules that.
        which = rows.all() if ("status", Status.SENT) in columns else rows.filter(PENDING)
        which.filter(id__in=same).update(**dict(columns), is_ready=False)
    sender.settle(results)
    return set(rows.filter(id__in=ids - free).values_list("id", flat=True))


def _columns(sender: Sender[Any], result: Result[Any], now: datetime) -> dict[str, object]:
    row, not_a_try = result.row, {"attempts": max(result.row.attempts - 1, 0)}
    match error := result.error:
        case None:
            return {"status": Status.SENT, "sent_at": now}
        case Needless():
            return {"status": Status.DROPPED, "reason": str(error)}
        case Held(until=until):
            return {"due_at": until, "first_due_at": until, "reason": str(error), **not_a_try}
        case TooFast() if now < row.first_due_at + LONGEST_THROTTLING:
            return {"due_at": now + error.after, "error": str(error), **not_a_try}
    if isinstance(error, Undeliverable | TooFast) or row.attempts > len(sender.waits):
        return {"status": Status.FAILED, "error": in_words(error)}
    wait = error.after if isinstance(error, TryLater) else sender.waits[row.attempts - 1]
    return {"due_at": now + wait, "error": in_words(error)}


def _ready(sender: Sender[Any]) -> QuerySet[Any]:
    return sender.rows().filter(READY).order_by("send_by", "id")


def _unlocked(rows: QuerySet[Any]) -> QuerySet[Any]:
    return rows.select_for_update(skip_locked=True, of=["self"])
