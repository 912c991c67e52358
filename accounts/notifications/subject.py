from collections.abc import Iterator
from uuid import UUID

from django.db import transaction
from django.urls import path
from msgspec import Struct

from accounts.models import Device, User
from accounts.notifications import (
    api,
    badges,
    delivery,
    kinds,
    metrics,
    outbox,
    unsubscribe,
    wording,
)
from turnpost.subjects import Subject
from webapi.routing.paging import in_batches
from webapi.routing.routes import route
from webapi.routing.schemas import Time


class ExportedNotice(Struct):
    kind: str
    match: UUID | None
    text: str
    created_at: Time
    read: bool


class Export(Struct):
    notices: Iterator[ExportedNotice]


def export(user: User, asking: Device) -> Export:
    silent = [kind.name for kind in kinds.all_kinds() if kind.is_silent]
    return Export(
        ExportedNotice(n.kind, n.match, words.body, n.created_at, n.read)
        for batch in in_batches(user.notices.exclude(kind__in=silent).order_by("id"), 1000)
        for n, words in zip(batch, wording.of(list(batch)), strict=True)
    )


def erase(user: User) -> Iterator[None]:
    for batch in in_batches(user.notices.order_by("id"), 500):
        with transaction.atomic():
            outbox.delete(batch)
        yield


SUBJECT = Subject(
    routes=[
        route("api/v1/me/notifications", get=api.list_notifications),
        route("api/v1/me/notifications/read", post=api.mark_read),
        route("api/v1/me/push", put=api.register_push, delete=api.unregister_push),
        path("unsubscribe/<token>", unsubscribe.Unsubscribe.as_view(), name="unsubscribe"),
    ],
    notices=[badges.Badge],
    metrics=[metrics.of_senders],
    chores=[badges.lower_those_too_high],
    sends=delivery.SOURCE,
    export=export,
    erase=erase,
)
