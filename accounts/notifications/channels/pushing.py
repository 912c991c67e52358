"""What the push providers' senders have in common."""

from abc import abstractmethod
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import Any

import httpx2

from accounts.notifications import badges, push_addresses
from accounts.notifications.channels.base import NO_ADDRESS, Channel
from accounts.notifications.channels.push import Push
from accounts.notifications.kinds import Wording
from accounts.notifications.models import Delivery
from accounts.sending.outcomes import Needless, Undeliverable
from accounts.sending.sender import Result, Send


class DeadAddress(Undeliverable):
    def __init__(self, reason: str, *, since: datetime) -> None:
        super().__init__(reason)
        self.since = since


class PushChannel(Channel):
    medium = "push"
    in_flight = 64

    @abstractmethod
    async def send(self, push: Push, delivery: Delivery) -> None:
        """Hand a push to the provider."""

    def prepare(self, rows: Sequence[Delivery]) -> list[Send | Exception]:
        self._phones = badges.phones({row.device_id for row in rows if row.device_id})
        self._newest = _newest_by_device_and_match(rows)
        sends = super().prepare(rows)
        going = [row for row, send in zip(rows, sends, strict=True) if callable(send)]
        badges.note_pushed([row.device for row in going if row.device])
        return sends

    def write(self, delivery: Delivery, words: Wording) -> Send:
        notice, phone = delivery.notice, delivery.device_id and self._phones.get(delivery.device_id)
        if not (phone and phone.push_channel == self.name):
            raise Needless(NO_ADDRESS)
        # Sent out of order, it would replace the newer one on the phone.
        if self._newest.get((phone.id, notice.match), 0) > notice.id:
            raise Needless("A newer one replaces it.")
        delivery.device = phone
        return partial(self.send, Push.of(notice, words, phone), delivery)

    def settle(self, results: Sequence[Result[Delivery]]) -> None:
        for delivery, _, error in results:
            if isinstance(error, DeadAddress) and delivery.device:
                push_addresses.retire(device=delivery.device, dead_since=error.since)


async def post(
    client: httpx2.AsyncClient, url: str, body: bytes, headers: dict[str, str]
) -> httpx2.Response:
    """Post a push, and once more if the connection fails: an idle one may have been lost."""
    try:
        return await client.post(url, content=body, headers=headers)
    except httpx2.TransportError:
        # If the first did arrive, this one takes its place on the phone.
        return await client.post(url, content=body, headers=headers)


def json_object(response: httpx2.Response) -> dict[str, Any]:
    """Read a provider's error as a dict, which is empty if a proxy answered with anything else."""
    try:
        body = response.json()
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}


def _newest_by_device_and_match(rows: Sequence[Delivery]) -> dict[tuple[object, object], int]:
    notices = [row.notice for row in rows if row.notice.match]
    later = Delivery.objects.filter(
        notice__user__in={notice.user_id for notice in notices},
        notice__match__in={notice.match for notice in notices},
        notice__id__gt=min((notice.id for notice in notices), default=0),
        notice__withdrawn=False,
        device__in={row.device_id for row in rows},
    )
    found = sorted(later.values_list("notice", "device", "notice__match"), key=lambda row: row[0])
    return {(device, match): notice for notice, device, match in found}
