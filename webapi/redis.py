"""The connections to Redis."""

from functools import cache

from redis import Redis
from redis.backoff import NoBackoff
from redis.retry import Retry


@cache
def client(url: str, purpose: str = "") -> Redis:
    """Return a client that gives up at once, since nothing that uses it must wait for Redis.

    Each `purpose` has its own connections.
    """
    return Redis.from_url(
        url, socket_connect_timeout=0.25, socket_timeout=0.25, retry=Retry(NoBackoff(), 0)
    )
