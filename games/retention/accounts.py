"""Warns of accounts that are long unused, and erases them once the warning has run out.

The columns only say whom to look at. A whole family is then judged at once, under its lock.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple, Self
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.models.users import UNWARNED, WARNED
from games.clocks import outages
from games.models import CatchUp
from games.players import deletion
from games.retention import notices, pacing, use

WARNING = timedelta(days=30)
ACCOUNTS_A_SWEEP = 100


@dataclass(frozen=True)
class Cutoffs:
    """The latest moments that count as long ago. Time in an outage is left out."""

    now: datetime
    use_to_warn: datetime
    use_to_erase: datetime
    warning: datetime

    @classmethod
    def of(cls, erase_after: timedelta) -> Self:
        now, lengths = timezone.now(), (erase_after - WARNING, erase_after, WARNING)
        return cls(now, *(use.served_ago(length, now=now) for length in lengths))


class Step(Enum):
    KEEP = auto()
    WARN = auto()
    WAIT = auto()
    ERASE = auto()


class Verdict(NamedTuple):
    user: User
    step: Step
    used_at: datetime


def review_some() -> None:
    """Look at a few of the accounts that are due. With the setting off, only cancel warnings."""
    if (erase_after := settings.TURNPOST_ERASE_UNUSED_AFTER) is None:
        # Or turning it on again would erase those whose warnings are long forgotten.
        pacing.work_on(User, _first_ids(User.objects.filter(WARNED)), _cancel)
    elif not outages.is_ongoing(timezone.now()):
        cutoffs = Cutoffs.of(erase_after)
        ids = [id for users in candidates(cutoffs) for id in _first_ids(users)]
        pacing.work_on(User, ids, lambda id: deletion.finish(*review(id, cutoffs)))


def candidates(cutoffs: Cutoffs) -> list[QuerySet[User]]:
    """Find those who have come back, whose warning has run out, and who may need one."""
    warned = User.objects.filter(WARNED)
    ran_out = warned.filter(warned_at__lte=cutoffs.warning, used_at__lte=cutoffs.use_to_erase)
    return [
        warned.filter(used_at__gt=cutoffs.use_to_warn).order_by("used_at"),
        ran_out.order_by("warned_at"),
        User.objects.filter(UNWARNED, used_at__lte=cutoffs.use_to_warn).order_by("used_at"),
    ]


def _first_ids(users: QuerySet[User]) -> list[UUID]:
    ready = users.exclude(retry_at__gt=timezone.now())
    return list(ready.values_list("id", flat=True)[:ACCOUNTS_A_SWEEP])


@transaction.atomic
def review(user_id: UUID, cutoffs: Cutoffs) -> list[CatchUp]:
    """Do what is due in a user's family. A sign-in takes the same lock, so it is never missed."""
    jobs = []
    family = User.objects.lock_with_families([user_id]).values()
    for user, step, used_at in judge(family, cutoffs):
        if step == Step.ERASE:
            notices.withdraw(user)
            jobs += deletion.begin_erasure(user.id)
            continue
        if used_at > user.used_at:
            User.objects.filter(id=user.id).update(used_at=used_at)
        if user.warned_at and step != Step.WAIT:
            _cancel(user.id)
        if step == Step.WARN:
            User.objects.filter(id=user.id).update(warned_at=(now := timezone.now()))
            notices.warn(user, until=now + WARNING)
    return jobs


def judge(family: Collection[User], cutoffs: Cutoffs) -> list[Verdict]:
    """Say what is due for each of a family, or for one user who has none. Children come first."""
    last_uses = use.last_in_family([u for u in family if not u.erased_at], now=cutoffs.now)
    verdicts: list[Verdict] = []
    for user in sorted(last_uses, key=lambda user: not user.is_child):
        step = _step(user, last_uses[user], cutoffs)
        # Erasing the last guardian would take such a child along.
        has_child_who_stays = not user.is_child and any(
            each.user.is_child and each.step != Step.ERASE for each in verdicts
        )
        if step == Step.ERASE and (has_child_who_stays or not notices.everybody_was_warned(user)):
            step = Step.WARN
        verdicts.append(Verdict(user, step, last_uses[user]))
    return verdicts


def _step(user: User, used_at: datetime, cutoffs: Cutoffs) -> Step:
    if used_at > cutoffs.use_to_warn:
        return Step.KEEP
    if user.warned_at is None or used_at > user.warned_at:
        return Step.WARN
    has_run_out = user.warned_at <= cutoffs.warning and used_at <= cutoffs.use_to_erase
    return Step.ERASE if has_run_out else Step.WAIT


@transaction.atomic
def _cancel(user_id: UUID) -> None:
    notices.withdraw(User.objects.lock(user_id))
    User.objects.filter(id=user_id).update(warned_at=None)


def forget_warnings() -> None:
    """Have everybody warned afresh. A restore loses the use that cancelled a warning."""
    User.objects.filter(WARNED).update(warned_at=None)
