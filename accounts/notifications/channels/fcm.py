"""Firebase Cloud Messaging, by its HTTP v1 API."""

import asyncio
import random
from datetime import datetime, timedelta
from typing import Any

import httpx2
import jwt
import msgspec
from django.utils import timezone

from accounts.notifications.channels.push import DeadAddress, Push, PushChannel, json_object, post
from accounts.notifications.models import Delivery
from accounts.sending import http
from accounts.sending.outcomes import TryLater, Undeliverable

SCOPE = "https://www.googleapis.com/auth/firebase.messaging"


class Fcm(PushChannel):
    name = "fcm"

    def __init__(self, *, url: str, account: dict[str, str]) -> None:
        self._url = f"{url}/v1/projects/{account['project_id']}/messages:send"
        self._clients = http.Clients()
        self._access = _AccessToken(account)

    async def send(self, push: Push, delivery: Delivery) -> None:
        body = msgspec.json.encode({"message": {push.variant: push.address} | _message(push)})
        with self._clients.lend() as client:
            token, asked_at = await self._access.get(client), timezone.now()
            headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
            response = await post(client, self._url, body, headers)
        if response.is_success:
            return
        status, code = response.status_code, _error_code(response)
        reason = f"FCM answered {status} {code}"
        if status == 404 and code == "UNREGISTERED":
            raise DeadAddress(reason, since=asked_at)
        if code == "THIRD_PARTY_AUTH_ERROR":
            raise Undeliverable(f"{reason}: check the APNs key that was given to Firebase.")
        if status == 429:
            raise TryLater(reason, after=http.retry_after(response) or timedelta(seconds=60))
        if status == 401:
            self._access.discard(token)
        if status == 401 or status >= 500:
            back_off = timedelta(seconds=random.randint(10, 15) * 2 ** (delivery.attempts - 1))
            raise TryLater(reason, after=max(back_off, http.retry_after(response)))
        # A 400 or 403 may be our own payload or set-up, so the address is kept.
        raise Undeliverable(reason)


class _AccessToken:
    """Keeps the OAuth token. One send fetches it, and the others wait for that."""

    def __init__(self, account: dict[str, str]) -> None:
        self._account = account
        self._held: tuple[str, datetime] | None = None
        self._fetching = asyncio.Lock()

    async def get(self, client: httpx2.AsyncClient) -> str:
        async with asyncio.timeout(http.TIMEOUT_SECONDS), self._fetching:
            if self._held is None or self._held[1] <= timezone.now():
                self._held = await self._fetch(client)
            return self._held[0]

    def discard(self, token: str) -> None:
        if self._held and self._held[0] == token:
            self._held = None

    async def _fetch(self, client: httpx2.AsyncClient) -> tuple[str, datetime]:
        now = timezone.now()
        claims = {
            "iss": self._account["client_email"],
            "aud": self._account["token_uri"],
            "scope": SCOPE,
            "iat": now,
            "exp": now + timedelta(hours=1),
        }
        form = {
            "grant_type": "urn:ietf:params:oauth:grant-type:jwt-bearer",
            "assertion": jwt.encode(claims, self._account["private_key"], "RS256"),
        }
        answer = await client.post(self._account["token_uri"], data=form)
        grant = answer.raise_for_status().json()
        return grant["access_token"], now + timedelta(seconds=grant["expires_in"] - 60)


def _message(push: Push) -> dict[str, Any]:
    # For iPhones that are reached through FCM.
    headers = {"apns-collapse-id": push.replaces, "apns-expiration": push.expiry}
    apns = {"headers": headers, "payload": {"aps": push.aps}}
    if push.kind.is_silent:
        headers["apns-priority"] = "5"  # Firebase asks it of a data message.
        return {"data": push.data, "android": {"priority": "normal"}, "apns": apns}
    return {
        "notification": {"title": push.title, "body": push.body},
        "data": push.data,
        "android": {
            "ttl": f"{int(push.life.total_seconds())}s",
            # A dozing phone holds a normal one back, while the clock runs.
            "priority": "high" if push.kind.wakes_phone else "normal",
            "notification": {
                # Not a collapse key, of which a device holds only four.
                "tag": push.replaces,
                "channel_id": push.kind.android_channel,
                # Not the badge: launchers add up the counts of all notifications.
                "notification_count": 1,
            },
        },
        "apns": apns,
    }


def _error_code(response: httpx2.Response) -> str:
    error = json_object(response).get("error", {})
    codes = (detail["errorCode"] for detail in error.get("details", []) if "errorCode" in detail)
    return str(next(codes, error.get("status", "")))
