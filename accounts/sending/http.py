"""What the senders that speak HTTP have in common."""

from datetime import timedelta

import httpx2
from django.utils import timezone
from django.utils.http import parse_http_date_safe

TIMEOUT_SECONDS = 15
LONGEST_WAIT = timedelta(days=1)


def client(connections: int) -> httpx2.AsyncClient:
    """A client that keeps a connection for each send in flight, and follows no redirect."""
    limits = httpx2.Limits(max_keepalive_connections=connections, keepalive_expiry=60)
    return httpx2.AsyncClient(timeout=TIMEOUT_SECONDS, limits=limits, follow_redirects=False)


def retry_after(response: httpx2.Response) -> timedelta:
    """The wait that an answer asks for, or zero."""
    text = response.headers.get("Retry-After", "")
    until = parse_http_date_safe(text)
    seconds = (
        float(text) if text.isdecimal() else until - timezone.now().timestamp() if until else 0
    )
    return timedelta(seconds=min(max(seconds, 0), LONGEST_WAIT.total_seconds()))
