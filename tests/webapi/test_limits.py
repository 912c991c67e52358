from collections import Counter

import pytest
from django.core.cache import cache

from harness.servers import Redis
from tests.support.threads import together
from webapi.limits import Limit
from webapi.problems import NotFound, Problem

LIMIT = Limit("guesses", "guesses", 60)


@pytest.fixture(autouse=True)
def five_guesses(settings):
    settings.TURNPOST_LIMITS = {"guesses": 5}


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
