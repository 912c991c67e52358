"""The shortest path through every service. `test_full_stack.py` has the rest."""

import pytest

from harness.processes import wait_until
from harness.servers import Postgres, Redis, Turnpost
from tests.support import scenes
from tests.support.api import Caller, start


@pytest.mark.needs("postgres", "redis-server")
def test_a_worker_times_out_a_silent_player(tmp_path):
    with Postgres() as postgres, Redis() as redis:
        variables = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url} | scenes.QUICK_CLOCK
        with (
            Turnpost(
                tmp_path, (*scenes.NEVER_STANDING_IN, "turnpost", "serve"), **variables
            ) as web,
            web.celery("worker", "--beat", "--concurrency", 1),
        ):
            assert "Celery worker and beat" in web.output
            ada, ben = (Caller(url=web.url).guest() for _ in range(2))
            match = start(ada, ben, clock={"turn_seconds": 1, "on_timeout": "forfeit"})
            wait_until(lambda: ada.see(match)["status"] == "finished")
            assert ada.log(match)[1]["by"] == "clock"
