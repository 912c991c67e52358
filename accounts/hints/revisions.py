"""A user's revision: reading it, and keeping it cheap to read."""

from collections import Counter
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import BigIntegerField, F, Func, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Hint, Revision, User

KEPT_FOR = timedelta(seconds=10)
"""How long a hint stays, so that a web worker with no Redis has time to read it."""
BATCH_SIZE = 2000
BATCHES_A_SWEEP = 25


def of_device_user() -> Any:
    """Give the revision of a device's user, as an expression to annotate devices with."""
    weights = Hint.objects.filter(user=OuterRef("user")).values(
        sum=Func(F("weight"), function="SUM", output_field=BigIntegerField())
    )
    total, recent = Coalesce("user__revision__total", 0), Coalesce(Subquery(weights), 0)
    return total + recent


def fold_old_hints() -> None:
    """Delete old hints, and add their weights to the totals so that no revision changes."""
    for _ in range(BATCHES_A_SWEEP):
        if _fold_batch() < BATCH_SIZE:
            return


def _fold_batch() -> int:
    old = Hint.objects.filter(at__lt=timezone.now() - KEPT_FOR)
    if not old.exists():  # On SQLite, a transaction would take the write lock.
        return 0
    with transaction.atomic():
        free = old.select_for_update(skip_locked=True).order_by("id")
        hints = list(free.values_list("id", "user", "weight")[:BATCH_SIZE])
        added = Counter[UUID]()
        for _, user_id, weight in hints:
            added[user_id] += weight
        users = User.objects.filter(id__in=added, erased_at=None)
        new = users.filter(revision=None).order_by("id").values_list("id", flat=True)
        Revision.objects.bulk_create([Revision(user_id=id) for id in new], ignore_conflicts=True)
        rows = list(Revision.objects.filter(user__in=added).select_for_update().order_by("user"))
        for row in rows:
            row.total += added[row.user_id]
        Revision.objects.bulk_create(
            rows, update_conflicts=True, unique_fields=["user"], update_fields=["total"]
        )
        Hint.objects.filter(id__in=[id for id, _, _ in hints]).delete()
    return len(hints)
