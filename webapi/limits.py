"""Atomic rate limits: shared through Redis, and counted in this process when it is away."""

import hashlib
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.core.cache import BaseCache, caches
from redis import RedisError
from rest_framework.throttling import BaseThrottle

from webapi.problems import Throttled

logger = logging.getLogger(__name__)

REDIS_RETRY_SECONDS = 10


@dataclass(frozen=True)
class Limit:
    what: str
    times: int
    seconds: int

    @contextmanager
    def counting(self, failure: type[Exception], *, by: object) -> Iterator[None]:
        """Count the block if it raises `failure`, and refuse to run it past the limit.

        The try is counted first and given back afterwards, so parallel ones cannot slip through.
        """
        if not settings.TURNPOST_THROTTLE:
            yield
            return
        window, elapsed = divmod(int(time.time()), self.seconds)
        key = "limit:" + hashlib.sha256(f"{self.what}:{window}:{by}".encode()).hexdigest()
        cache, count = _count(key, lifetime=2 * self.seconds)
        failed = False
        try:
            if count > self.times:
                wait = self.seconds - elapsed
                raise Throttled(f"Too many {self.what}. Wait {wait} seconds.", retry_after=wait)
            yield
        except failure:
            failed = True
            raise
        finally:
            if not failed:
                with suppress(RedisError, ValueError):
                    cache.decr(key)


def client_address(request: Any) -> str:
    """Trusts X-Forwarded-For only as far as `TURNPOST_PROXIES` says."""
    return str(BaseThrottle().get_ident(request))


def _count(key: str, *, lifetime: int) -> tuple[BaseCache, int]:
    local = caches["default"]
    if "shared" in settings.CACHES and not local.get("redis-is-away"):
        try:
            return _increment(caches["shared"], key, lifetime)
        except (RedisError, ValueError) as error:
            logger.warning("Rate limits are counted in each process until Redis answers: %s", error)
            local.set("redis-is-away", True, REDIS_RETRY_SECONDS)
    return _increment(local, key, lifetime)


def _increment(cache: BaseCache, key: str, lifetime: int) -> tuple[BaseCache, int]:
    cache.add(key, 0, lifetime)
    return cache, cache.incr(key)
