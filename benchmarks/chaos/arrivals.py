"""What must have reached the phones and the webhook. Each check gives a line for what is wrong."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from accounts.models import Device
from accounts.notifications.models import Delivery, Notice
from benchmarks.chaos.checks import seats_asked
from games.models import Match, WebhookDelivery
from harness.receivers import Fcm, WebhookReceiver

EVENTS = ["match.started", "turn.started", "match.finished"]

Pushed = Counter[tuple[str, str | None]]
"""How many pushes came, by notice and push address."""
Heard = Counter[tuple[object, ...]]
"""How many webhook events came, by what each says."""


def count_pushes(fcm: Fcm) -> Pushed:
    return Counter((push.notice, push.address) for push in fcm.pushes)


def count_events(receiver: WebhookReceiver) -> Heard:
    return Counter(_content(event.type, event.data) for event in receiver.events)


def events_follow_the_log(heard: Heard) -> Iterator[str]:
    """Check that the webhook got just the events that the log calls for."""
    due: set[tuple[object, ...]] = set()
    for match in Match.objects.all():
        log, id = list(match.moves.order_by("number")), str(match.id)
        players = {seat.number: str(seat.user_id) for seat in match.roster}
        due.add(("match.started", id, log[0].number))
        due.add(("match.finished", id, log[-1].number, match.status))
        for move in log:
            due |= {("turn.started", id, move.number, n, players[n]) for n in seats_asked(move)}
    yield from (f"the webhook never got {event}" for event in due - set(heard))
    yield from (f"the webhook got {event}, which is not in the log" for event in set(heard) - due)


def sent_events_arrived(receiver: WebhookReceiver) -> Iterator[str]:
    ids = {event.id for event in receiver.events}
    for sent in WebhookDelivery.objects.filter(status=WebhookDelivery.Status.SENT):
        if f"msg_{sent.message_id.hex}" not in ids:
            yield f"{sent} is marked as sent, and never arrived"


def sent_pushes_arrived(pushed: Pushed) -> Iterator[str]:
    sent = Delivery.objects.filter(status=Delivery.Status.SENT, channel="fcm")
    for id, notice, address in sent.values_list("id", "notice__public_id", "device__push_address"):
        if not pushed[str(notice), address]:
            yield f"push {id} is marked as sent, and never arrived"
    # These are all withdrawn by now, but those that stood for a while must have gone out.
    for kind in ("your_turn", "reminder"):
        if not sent.filter(notice__kind=kind).exists():
            yield f"no {kind} notice was pushed"


def notices_are_pushed(pushed: Pushed) -> Iterator[str]:
    """Check that each true notice was pushed, unless a newer one about its match replaced it."""
    phones = dict(Device.objects.values_list("user", "push_address"))
    covered = set()
    for notice in Notice.objects.order_by("-id"):
        place = notice.user_id, notice.match or notice.id
        if pushed[str(notice.public_id), phones[notice.user_id]]:
            covered.add(place)
        if not (notice.withdrawn or notice.read or place in covered):
            yield f"the {notice.kind} notice {notice.id} was never pushed"


def _content(type: str, data: dict[str, Any]) -> tuple[object, ...]:
    names = ("match", "version", "status", "seat", "player")
    return (type, *(data[name] for name in names if name in data))
