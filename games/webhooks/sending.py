"""A sender for each webhook, as Standard Webhooks has it. A slow one holds up only its own."""

import asyncio
from collections.abc import Sequence
from contextlib import aclosing, suppress
from datetime import timedelta
from functools import partial

import httpx2
import msgspec
import standardwebhooks
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.sending import http, leases, loop
from accounts.sending.models import PENDING
from accounts.sending.outcomes import Needless, Refused, TooFast, TryLater, Undeliverable
from accounts.sending.queue import Source
from accounts.sending.sender import Result, Send, Sender
from games.models import Match, Webhook, WebhookDelivery

USUAL_REST = timedelta(minutes=1)
KEPT_FOR = timedelta(days=30)
PRUNED_AT_ONCE = 5000
LONGEST_ANSWER = 65536


class Gone(Undeliverable):
    """A 410, which is the standard's way to say that no more events are wanted."""


class Receiver(Sender[WebhookDelivery]):
    in_flight = 32
    waits = [timedelta(minutes=each) for each in (0.1, 5, 30, 120, 300, 600, 840, 1200, 1440)]

    def __init__(self, webhook: Webhook) -> None:
        self.name, self.webhook = f"webhook/{webhook.id}", webhook
        self._clients = http.Clients()

    def rows(self) -> QuerySet[WebhookDelivery]:
        return WebhookDelivery.objects.filter(webhook=self.webhook.id)

    def is_open(self) -> bool:
        """Say whether it may send now, and reread the webhook, whose URL or secret may be new."""
        webhook = self._row().filter(is_active=True).exclude(rests_until__gt=timezone.now()).first()
        self.webhook = webhook or self.webhook
        return webhook is not None

    def prepare(self, rows: Sequence[WebhookDelivery]) -> list[Send | Exception]:
        turns = {r.id: r.data["match"] for r in rows if r.event == Webhook.Event.TURN_STARTED}
        matches = Match.objects.filter(id__in=turns.values(), status=Match.Status.PAUSED)
        paused = {str(id) for id in matches.values_list("id", flat=True)}
        return [
            Needless("The match is paused. Its turn is announced again afterwards.")
            if turns.get(row.id) in paused
            else partial(_send, self._clients, self.webhook, row)
            for row in rows
        ]

    def settle(self, results: Sequence[Result[WebhookDelivery]]) -> None:
        errors = [result.error for result in results]
        if gone := next((error for error in errors if isinstance(error, Gone)), None):
            self._row().update(is_active=False, error=str(gone))
        if rests := [error.after for error in errors if isinstance(error, TooFast)]:
            until = timezone.now() + max(rests)
            self._row().filter(Q(rests_until=None) | Q(rests_until__lt=until)).update(
                rests_until=until
            )

    def hang_up(self) -> None:
        loop.start(self._clients.close()).result()

    def _row(self) -> QuerySet[Webhook]:
        return Webhook.objects.filter(id=self.webhook.id)


def body_of(delivery: WebhookDelivery) -> str:
    payload = {"type": delivery.event, "timestamp": delivery.created_at, "data": delivery.data}
    return msgspec.json.encode(payload).decode()


async def _send(clients: http.Clients, webhook: Webhook, delivery: WebhookDelivery) -> None:
    id, now, body = f"msg_{delivery.message_id.hex}", timezone.now(), body_of(delivery)
    signatures = (standardwebhooks.Webhook(key).sign(id, now, body) for key in webhook.secrets)
    headers = {
        "content-type": "application/json",
        "webhook-id": id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": " ".join(signatures),
    }
    with clients.lend() as client:
        request = client.build_request("POST", webhook.url, content=body, headers=headers)
        async with asyncio.timeout(http.TIMEOUT_SECONDS):
            response = await client.send(request, stream=True)
        await _drain(response)
    if response.is_success:
        return
    reason, wait = f"The receiver answered {response.status_code}.", http.retry_after(response)
    if response.status_code == 410:
        raise Gone(reason)
    if response.status_code == 429:
        raise TooFast(reason, after=wait or USUAL_REST)
    if wait and delivery.attempts <= len(Receiver.waits):
        raise TryLater(reason, after=max(wait, Receiver.waits[delivery.attempts - 1]))
    raise Refused(reason)


async def _drain(response: httpx2.Response) -> None:
    """Read an answer to its end, so that its connection can be used again, unless it is long."""
    with suppress(httpx2.HTTPError, TimeoutError):
        async with aclosing(response), asyncio.timeout(http.TIMEOUT_SECONDS):
            async for _ in response.aiter_raw():
                if response.num_bytes_downloaded > LONGEST_ANSWER:
                    return


def _senders() -> list[Receiver]:
    return [Receiver(webhook) for webhook in Webhook.objects.filter(is_active=True).order_by("id")]


def _clear_out() -> None:
    """Drop what nobody will send, and delete what is old."""
    active = Webhook.objects.filter(is_active=True).values("id")
    stranded = WebhookDelivery.objects.filter(PENDING).exclude(webhook__in=active)
    leases.update_in_batches(
        stranded, status=WebhookDelivery.Status.DROPPED, reason="Its webhook was turned off."
    )
    old = WebhookDelivery.objects.filter(created_at__lt=timezone.now() - KEPT_FOR)
    if ids := list(old.values_list("id", flat=True)[:PRUNED_AT_ONCE]):
        WebhookDelivery.objects.filter(id__in=ids).delete()


SOURCE = Source(_senders, sweep=[_clear_out])
