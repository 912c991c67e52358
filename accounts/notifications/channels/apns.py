"""The Apple Push Notification service, by its HTTP/2 API."""

from datetime import UTC, datetime, timedelta

import httpx2
import jwt
import msgspec
from django.utils import timezone

from accounts.notifications.channels.base import DeadAddress, TryLater, Undeliverable
from accounts.notifications.channels.push import TIMEOUT_SECONDS, Push, json_object
from accounts.notifications.models import Delivery

TOKEN_LIFE = timedelta(minutes=40)
"""Apple refuses a token that is over an hour old, and a new one within 20 minutes of the last."""


class Apns:
    def __init__(
        self, *, urls: dict[str, str], key: str, key_id: str, team_id: str, topic: str
    ) -> None:
        self._urls, self._topic = urls, topic
        self._key, self._key_id, self._team_id = key, key_id, team_id
        self._client = httpx2.Client(
            http1=False,
            http2=True,
            timeout=TIMEOUT_SECONDS,
            # Apple takes frequent new connections for an attack.
            limits=httpx2.Limits(keepalive_expiry=3600),
        )
        self._signed: tuple[str, datetime] | None = None

    def send(self, delivery: Delivery) -> None:
        assert delivery.device is not None
        push, device = Push.of(delivery.notice), delivery.device
        aps = {"alert": {"title": push.title, "body": push.body}, "badge": push.badge}
        asked_at = timezone.now()
        response = self._client.post(
            f"{self._urls[device.push_variant]}/3/device/{device.push_address}",
            content=msgspec.json.encode({"aps": aps | {"sound": "default"}, **push.data}),
            headers={
                "authorization": f"bearer {self._token()}",
                "apns-topic": self._topic,
                "apns-push-type": "alert",
                "apns-collapse-id": push.replaces,
                "apns-expiration": push.expiry,
            },
        )
        if response.is_success:
            return
        status, error = response.status_code, json_object(response)
        reason = f"APNs answered {status} {error.get('reason', '')}"
        if status == 410:
            stamp = error.get("timestamp")
            since = datetime.fromtimestamp(stamp / 1000, UTC) if stamp else asked_at
            raise DeadAddress(reason, since=since)
        if status == 429 or error.get("reason") == "IdleTimeout":
            raise TryLater(reason, after=timedelta(minutes=delivery.attempts))
        if status >= 500 or error.get("reason") == "ExpiredProviderToken":
            raise TryLater(reason, after=timedelta(minutes=15))
        # BadDeviceToken may only mean the wrong environment, so the address is kept.
        raise Undeliverable(reason)

    def _token(self) -> str:
        now = timezone.now()
        if self._signed is None or self._signed[1] + TOKEN_LIFE <= now:
            claims = {"iss": self._team_id, "iat": now}
            self._signed = jwt.encode(claims, self._key, "ES256", {"kid": self._key_id}), now
        return self._signed[0]
