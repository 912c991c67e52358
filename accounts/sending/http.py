"""What the senders that speak HTTP have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import cache

import httpx2
from django.utils import timezone
from django.utils.http import parse_http_date_safe

TIMEOUT_SECONDS = 15
LONGEST_WAIT = timedelta(days=1)
_certificates = cache(httpx2.create_ssl_context)


class Clients:
    """Lends each send a client with a kept connection. None follows a redirect.

    One client could hold them all, but it polls every idle connection at every request.
    """

    def __init__(self) -> None:
        self._idle: list[httpx2.AsyncClient] = []

    @contextmanager
    def lend(self) -> Iterator[httpx2.AsyncClient]:
        """Lend a client for one send. Call it on the event loop."""
        client = self._idle.pop() if self._idle else _new_client()
        try:
            yield client
        finally:
            self._idle.append(client)

    async def close(self) -> None:
        while self._idle:
            await self._idle.pop().aclose()


def _new_client() -> httpx2.AsyncClient:
    limits = httpx2.Limits(keepalive_expiry=60)
    return httpx2.AsyncClient(timeout=TIMEOUT_SECONDS, limits=limits, verify=_certificates())


def retry_after(response: httpx2.Response) -> timedelta:
    """Give the wait that an answer asks for, or zero."""
    text = response.headers.get("Retry-After", "")
    until = parse_http_date_safe(text)
    seconds = (
        float(text) if text.isdecimal() else until - timezone.now().timestamp() if until else 0
    )
    return timedelta(seconds=min(max(seconds, 0), LONGEST_WAIT.total_seconds()))
