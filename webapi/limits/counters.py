"""Atomic counters that expire: shared through Redis, and kept in this process when it is away."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial

from django.conf import settings
from django.core.cache import cache as local
from redis import RedisError

from webapi import redis

logger = logging.getLogger(__name__)

REDIS_RETRY_SECONDS = 10
# One round trip, and no counter is ever left without an expiry.
_ADD = """
local count = redis.call('INCRBY', KEYS[1], ARGV[1])
redis.call('EXPIRE', KEYS[1], ARGV[2])
return count
"""


def increment(key: str, *, lifetime: int, ahead: int = 0) -> tuple[int, Callable[[], object]]:
    """Count one more. Give the new count, and a function that takes this one back.

    With `ahead`, each visit to Redis reserves that many more counts for this process. No count is
    given out twice, though some may go unused, and none can be taken back.
    """
    if ahead and settings.REDIS_URL:
        with suppress(IndexError):
            return _reserved(key).pop(), lambda: None
    if settings.REDIS_URL and not local.get("redis-is-away"):
        try:
            last = _add(key, 1 + ahead, lifetime)
            if not ahead:
                return last, partial(_undo_shared, key, lifetime)
            _reserved(key).extend(range(last, last - ahead, -1))
            return last - ahead, lambda: None
        except RedisError as error:
            logger.warning("Rate limits are counted in each process until Redis answers: %s", error)
            local.set("redis-is-away", True, REDIS_RETRY_SECONDS)
            # The others may be silent too, and each would cost another wait to find out.
            redis.client(settings.REDIS_URL).connection_pool.disconnect(inuse_connections=False)
    local.add(key, 0, lifetime)
    return local.incr(key), partial(_undo_local, key)


def _add(key: str, amount: int, lifetime: int) -> int:
    count = redis.client(settings.REDIS_URL).eval(_ADD, 1, key, amount, lifetime)
    assert isinstance(count, int)
    return count


@lru_cache(maxsize=1000)
def _reserved(key: str) -> list[int]:
    return []


def _undo_shared(key: str, lifetime: int) -> None:
    with suppress(RedisError):
        _add(key, -1, lifetime)


def _undo_local(key: str) -> None:
    with suppress(ValueError):
        local.decr(key)
