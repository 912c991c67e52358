"""The number on the app's icon. Each subject's `badge` says what it counts."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache, reduce
from itertools import chain
from operator import add
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import (
    Case,
    Exists,
    F,
    Func,
    IntegerField,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    When,
)
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Device, Hint, User
from accounts.notifications import outbox
from accounts.notifications.kinds import Kind, Text
from accounts.notifications.models import Delivery, Notice
from accounts.sending import queue
from turnpost import subjects

SWEEP_SIZE = 5000


class Badge(Kind):
    """A push with nothing but a lower number."""

    name = "badge"
    texts = {name: Text("A lower badge", "A lower badge")}
    in_inbox = False
    mediums = ("push",)
    is_silent = True


def phones(ids: Collection[UUID]) -> dict[UUID, Any]:
    """Read devices with the `number` that each should show, and whether it `is_shared`."""
    return _with_numbers().in_bulk(ids)


def note_pushed(phones: Collection[Any]) -> None:
    """Store the numbers that go out to these `phones`. If one has fallen, a hint will show that."""
    addresses = defaultdict[int, list[str]](list)
    for phone in phones:
        if phone.number != phone.badge or phone.is_shared:
            addresses[phone.number].append(phone.push_address)
    if addresses:
        cases = [When(push_address__in=some, then=number) for number, some in addresses.items()]
        _store(Device.objects.filter(push_address__in=[*chain(*addresses.values())]), Case(*cases))


def lower_those_too_high() -> None:
    """Push a lower number to each phone that does not know of it.

    Only a user who has a hint can have a new number, so call it before hints are folded.
    """
    showing = Device.objects.filter(badge__gt=0, push_address__isnull=False)
    hinted = showing.filter(user__in=Hint.objects.values("user"))
    changes = Hint.objects.filter(Q(match__isnull=False) | Q(resync=True), user=OuterRef("user"))
    last_changed_by = Subquery(changes.order_by("-id").values("device")[:1])
    too_high = hinted.annotate(number=_number()).filter(badge__gt=F("number"))
    found = too_high.annotate(changed_by=last_changed_by).only("user", "push_channel")
    if phones := list(found[:SWEEP_SIZE]):
        with transaction.atomic():
            # Under their locks, since one may be on the way to being deleted.
            free = User.objects.select_for_update(no_key=True, skip_locked=True).only("id")
            users = free.in_bulk({phone.user_id for phone in phones})
            phones = [phone for phone in phones if phone.user_id in users]
            _store(Device.objects.filter(id__in=[phone.id for phone in phones]), _number())
            _push([phone for phone in phones if phone.changed_by != phone.id], users)


def _push(phones: Collection[Device], users: dict[UUID, User]) -> None:
    if not phones:
        return
    now, readers = timezone.now(), {phone.user_id for phone in phones}
    notices = {id: outbox.new_notice(users[id], Badge(), at=now, is_seen=True) for id in readers}
    Notice.objects.bulk_create(notices.values())
    when = {"is_ready": True, "send_by": now + Badge.send_within}
    Delivery.objects.bulk_create(
        Delivery(notice=notices[phone.user_id], channel=phone.push_channel, device=phone, **when)
        for phone in phones
    )
    queue.wake_after_commit()


@transaction.atomic(savepoint=False)
def _store(devices: QuerySet[Device], badge: Any) -> None:
    """Store the number that each device shows, but skip a locked one: it may be signing out."""
    free = devices.select_for_update(no_key=True, skip_locked=True)
    Device.objects.filter(id__in=free.values("id")).update(badge=badge)


@cache
def _with_numbers() -> QuerySet[Any]:
    """Select devices with their numbers. Building this takes longer than running it."""
    sharers = _on_the_same_phone().exclude(id=OuterRef("id"))
    found = Device.objects.annotate(number=_number(), is_shared=Exists(sharers))
    return found.only("push_channel", "push_address", "push_variant", "badge")


def _on_the_same_phone() -> QuerySet[Device]:
    """Select the devices with the outer device's push address, which a family can share."""
    address = {name: OuterRef(name) for name in ("push_channel", "push_address")}
    return Device.objects.filter(**address)


def _number() -> Any:
    """Build the expression for a device's badge: the sum for all who share its push address."""
    each = reduce(add, [s.badge(OuterRef("user")) for s in subjects.installed() if s.badge])
    total = Func(each, function="SUM", output_field=IntegerField())
    return Coalesce(Subquery(_on_the_same_phone().values(total=total)), 0)
