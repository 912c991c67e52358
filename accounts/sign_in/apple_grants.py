"""Revokes Apple's token for a deleted account, as Apple asks. No request waits for that."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import AppleGrant
from accounts.sending import http, loop
from accounts.sending.models import FAILED, due_now
from accounts.sending.outcomes import Needless
from accounts.sending.sender import Result, Send, Sender

FAILURE_KEPT_FOR = timedelta(days=30)


class Apple(Sender[AppleGrant]):
    """Sends a grant twice: to exchange its code for a token, and at the end to revoke that."""

    name = "apple"
    in_flight = 4
    waits = [min(timedelta(seconds=30 * 2**n), timedelta(hours=6)) for n in range(39)]  # A week.

    def __init__(self) -> None:
        self._clients = http.Clients()

    def rows(self) -> QuerySet[AppleGrant]:
        return AppleGrant.objects.all()

    def prepare(self, rows: Sequence[AppleGrant]) -> list[Send]:
        return [partial(self._revoke if row.refresh_token else self._exchange, row) for row in rows]

    def settle(self, results: Sequence[Result[AppleGrant]]) -> None:
        for grant, token, error in results:
            if token:
                _keep(grant, token)
            elif error is None or isinstance(error, Needless):
                self.rows().filter(id=grant.id, refresh_token=grant.refresh_token).delete()

    def hang_up(self) -> None:
        loop.start(self._clients.close()).result()

    async def _exchange(self, grant: AppleGrant) -> str:
        answer = await self._post(grant, "token", grant_type="authorization_code", code=grant.code)
        return str(answer.json()["refresh_token"])

    async def _revoke(self, grant: AppleGrant) -> None:
        await self._post(
            grant, "revoke", token=grant.refresh_token, token_type_hint="refresh_token"
        )

    async def _post(self, grant: AppleGrant, action: str, **form: str) -> Any:
        import jwt  # Slow to import, and a web worker never needs it.

        apple, now = settings.TURNPOST_SIGN_IN["apple"], timezone.now()
        claims = {
            "iss": apple["team_id"],
            "sub": grant.client_id,
            "aud": "https://appleid.apple.com",
        }
        times = {"iat": now, "exp": now + timedelta(hours=1)}
        secret = jwt.encode({**claims, **times}, apple["key"], "ES256", {"kid": apple["key_id"]})
        form |= {"client_id": grant.client_id, "client_secret": secret}
        with self._clients.lend() as client:
            response = await client.post(f"{apple['url']}/auth/{action}", data=form)
        if response.status_code != 400:
            return response.raise_for_status()
        if (reason := response.json().get("error")) == "invalid_grant":
            raise Needless("It has been used, or has expired.")
        raise ValueError(f"Apple answered {reason}")


def _keep(grant: AppleGrant, token: str) -> None:
    row = AppleGrant.objects.filter(id=grant.id)
    row.update(code="", refresh_token=token, error="")
    row.filter(identity=None).update(**due_now())  # It was unlinked in the meantime.
    if grant.identity_id:
        same = AppleGrant.objects.filter(identity=grant.identity_id, client_id=grant.client_id)
        earlier = same.filter(id__lt=grant.id, code="").select_for_update(skip_locked=True)
        AppleGrant.objects.filter(id__in=earlier.values("id")).delete()


def senders() -> list[Apple]:
    return [Apple()] if "apple" in settings.TURNPOST_SIGN_IN else []


def forget_old_failures() -> None:
    old = AppleGrant.objects.filter(FAILED, first_due_at__lt=timezone.now() - FAILURE_KEPT_FOR)
    if old.exists():
        old.delete()
