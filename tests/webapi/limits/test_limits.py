from collections import Counter
from contextlib import suppress

import pytest
from django.core.cache import cache

from harness.proxy import Proxy
from harness.servers import Redis
from tests.support.threads import together
from webapi.limits import counters
from webapi.limits.rates import Limit
from webapi.problems import NotFound, Problem
from webapi.redis import client

LIMIT = Limit("guesses", 5, "guesses", 60)


def guess():
    try:
        with LIMIT.counting(NotFound, by="ada"):
            raise NotFound("Wrong.")
    except Problem as problem:
        return problem.code


@pytest.fixture
def redis(settings):
    with Redis() as server:
        settings.REDIS_URL = server.url
        yield server


def test_thirty_parallel_tries_let_five_through(now):
    assert Counter(together(*[guess] * 30)) == {"not_found": 5, "throttled": 25}
    now.shift(60)
    assert guess() == "not_found"


@pytest.mark.needs("redis-server")
def test_redis_shares_the_count_and_can_go_away(now, redis):
    assert Counter(together(*[guess] * 30)) == {"not_found": 5, "throttled": 25}
    cache.clear()
    assert guess() == "throttled"
    redis.stop()
    assert [guess() for _ in range(6)] == ["not_found"] * 5 + ["throttled"]


@pytest.mark.needs("redis-server")
def test_silent_connections_are_all_replaced_after_one_timeout(now, settings, redis, caplog):
    with Proxy(redis.port) as proxy:
        settings.REDIS_URL = f"redis://127.0.0.1:{proxy.port}/0"
        pool = client(settings.REDIS_URL).connection_pool
        for connection in [pool.get_connection() for _ in range(3)]:
            pool.release(connection)
        assert [counters.increment("calls", lifetime=60)[0] for _ in range(2)] == [1, 2]
        proxy.silence()
        assert counters.increment("calls", lifetime=60)[0] == 1
        assert "until Redis answers: Timeout" in caplog.text
        now.shift(counters.REDIS_RETRY_SECONDS + 1)
        pool.get_connection()  # Another thread has the connection that timed out.
        assert counters.increment("calls", lifetime=60)[0] == 3


@pytest.mark.needs("redis-server")
def test_counts_that_are_reserved_ahead_never_pass_the_limit(now, settings, redis):
    limit, passed = Limit("calls", 3000, "calls", 60, is_frequent=True), 0
    for number in range(3100):
        if number == 100:
            counters._reserved.cache_clear()  # From here on, it is another process.
        with suppress(Problem):
            limit.take(by="ada")
            passed += 1
    assert 3000 - 16 < passed <= 3000
