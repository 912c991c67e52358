"""The Apple Push Notification service, by its HTTP/2 API."""

from datetime import UTC, datetime, timedelta

import httpx2
import jwt
import msgspec
from django.utils import timezone

from accounts.notifications.channels.push import DeadAddress, Push, PushChannel, json_object, post
from accounts.notifications.models import Delivery
from accounts.sending import http
from accounts.sending.outcomes import TryLater, Undeliverable

TOKEN_LIFE = timedelta(minutes=40)
"""How long a token is used. Apple refuses one over an hour old, and new ones too often."""
RENEWAL_GAP = timedelta(minutes=20)
EXPIRED = "ExpiredProviderToken"


class Signer:
    """Keeps the provider token of one key."""

    def __init__(self, *, key: str, key_id: str, team_id: str) -> None:
        self._key, self._key_id, self._team_id = key, key_id, team_id
        self._signed: tuple[str, datetime] | None = None
        self._discarded_at: datetime | None = None

    def token(self) -> str:
        now = timezone.now()
        if self._signed is None or self._signed[1] + TOKEN_LIFE <= now:
            claims = {"iss": self._team_id, "iat": now}
            self._signed = jwt.encode(claims, self._key, "ES256", {"kid": self._key_id}), now
        return self._signed[0]

    def replace(self, token: str) -> bool:
        """Give up a refused token, and say whether there is another to try.

        That is seldom allowed, since with a wrong clock every push would ask for a new one.
        """
        now = timezone.now()
        if self._signed is None or self._signed[0] != token:
            return True  # Another send has replaced it.
        if self._discarded_at and now < self._discarded_at + RENEWAL_GAP:
            return False
        self._signed, self._discarded_at = None, now
        return True


class Apns(PushChannel):
    name = "apns"

    def __init__(
        self, *, urls: dict[str, str], keys: dict[str, tuple[str, str]], team_id: str, topic: str
    ) -> None:
        """Take a URL, and a key with its id, for each environment."""
        self._urls, self._topic = urls, topic
        signers = {key: Signer(key=key[0], key_id=key[1], team_id=team_id) for key in keys.values()}
        self._signers = {environment: signers[key] for environment, key in keys.items()}
        self._client = httpx2.AsyncClient(
            http1=False,
            http2=True,
            timeout=http.TIMEOUT_SECONDS,
            # Apple takes frequent new connections for an attack.
            limits=httpx2.Limits(keepalive_expiry=3600),
        )

    async def send(self, push: Push, delivery: Delivery) -> None:
        if not (signer := self._signers.get(push.variant)):
            raise Undeliverable("The device is in production, and TURNPOST_APNS_KEY is not set.")
        url = f"{self._urls[push.variant]}/3/device/{push.address}"
        token, asked_at = signer.token(), timezone.now()
        response = await self._post(url, push, token)
        if json_object(response).get("reason") == EXPIRED and signer.replace(token):
            response = await self._post(url, push, signer.token())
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
        if error.get("reason") == EXPIRED:
            raise TryLater(reason, after=RENEWAL_GAP)
        if status >= 500:
            raise TryLater(reason, after=timedelta(minutes=15))
        # BadDeviceToken may only mean the wrong environment, so the address is kept.
        raise Undeliverable(reason)

    async def _post(self, url: str, push: Push, token: str) -> httpx2.Response:
        alert = {} if push.kind.is_silent else {"alert": {"title": push.title, "body": push.body}}
        aps = {**alert, **push.aps}
        headers = {
            "authorization": f"bearer {token}",
            "apns-topic": self._topic,
            "apns-push-type": "alert",
            "apns-collapse-id": push.replaces,
            "apns-expiration": push.expiry,
        }
        return await post(
            self._client, url, msgspec.json.encode({"aps": aps, **push.data}), headers
        )
