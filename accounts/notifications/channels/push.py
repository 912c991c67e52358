"""What a push says and how it is sent, whichever provider carries it."""

from abc import abstractmethod
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import Any
from uuid import NAMESPACE_URL, uuid5

import httpx2
from django.conf import settings
from django.utils import timezone

from accounts.models import Device
from accounts.notifications import badges, kinds, push_addresses
from accounts.notifications.channels.base import NO_ADDRESS, Channel
from accounts.notifications.kinds import Wording
from accounts.notifications.models import Delivery, Notice
from accounts.sending.outcomes import Needless, Undeliverable
from accounts.sending.sender import Result, Send

LONGEST_LIFE = timedelta(days=28)


class Push:
    """A notice's push, for a device that `badges.phones` has read."""

    def __init__(self, notice: Notice, words: Wording, device: Device) -> None:
        self.kind = kinds.of(notice)
        self.address, self.variant = device.push_address or "", device.push_variant
        self.badge: int = vars(device)["number"]
        self.replaces = _tag(notice)
        """Its tag. A push takes the place of the last one that had the same."""
        user, title = notice.user, words.subject
        if user.is_child or vars(device)["is_shared"]:
            title = f"{user.nickname or user.username}: {title}"
            self.replaces += f"/{user.id.hex[:12]}"
        # At four bytes a character, these keep any payload under 4,096 bytes.
        self.title, self.body = title[:100], words.body[:600]
        self.data = {"kind": notice.kind, "notice": str(notice.public_id), "user": str(user.id)}
        self.data |= {"badge": str(self.badge), "service": settings.TURNPOST_OPERATOR.name}
        if notice.match:
            self.data["match"] = str(notice.match)
        elif target := kinds.content(notice).leads_to():
            self.data.update([target])
        life = notice.expires_at - timezone.now() if notice.expires_at else LONGEST_LIFE
        self.life = max(timedelta(), min(life, LONGEST_LIFE))

    @property
    def aps(self) -> dict[str, object]:
        """Give the badge and sound for an iPhone, by either provider."""
        return {"badge": self.badge} | ({} if self.kind.is_silent else {"sound": "default"})

    @property
    def expiry(self) -> str:
        """Give when the push expires, in seconds since the epoch as Apple takes it."""
        return str(int((timezone.now() + self.life).timestamp()))


def _tag(notice: Notice) -> str:
    """Name what a push is about, in few enough bytes for APNs."""
    if kinds.of(notice).is_silent:
        return notice.kind
    return str(
        notice.match or (notice.key and uuid5(NAMESPACE_URL, notice.key)) or notice.public_id
    )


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
        return partial(self.send, Push(notice, words, phone), delivery)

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
