"""With a Redis and no Celery, the web server sweeps. `test_held_clocks.py` runs both."""

from functools import partial
from unittest.mock import Mock

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError

from config import tasks
from config.server.scheduler import Scheduler
from games.scheduler import sweeps
from harness.processes import free_port

pytestmark = pytest.mark.django_db


@pytest.fixture
def web(now, settings):
    settings.TURNPOST_SHORTEST_OUTAGE_SECONDS = 15
    settings.TURNPOST_METRICS_TOKEN = "t"
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}/0"
    return Scheduler()


@pytest.fixture
def run(now, web):
    """Let time pass, with Celery running this task or none. Gives whether the web sweeps."""

    def run(seconds, task=None):
        for _ in range(seconds // 5):
            now.shift(5)
            if task:
                task()
            web.watch_celery()
            if web.is_sweeping:
                sweeps.sweep_matches(sweeps.process_matches)
        return web.is_sweeping

    return run


def test_it_takes_over_and_hands_back_and_all_say_so(run, boss, client, caplog):
    def metrics():
        return client.get("/metrics", headers={"Authorization": "Bearer t"}).text

    assert not run(20), "Celery has time to start"
    assert run(5)
    run(100)
    assert caplog.text.count("has taken over deadlines and sending") == 1
    assert "Celery is not sweeping. The web server has taken over" in boss.read("")
    assert "\nturnpost_sweeps_taken_over 1.0\n" in metrics()
    assert client.get("/readyz").json()["sweeps_taken_over"]
    with pytest.raises(CommandError, match=r"Celery has never swept\. A web server has taken over"):
        call_command("check_scheduler")

    assert not run(5, partial(tasks.sweep, "matches"))
    assert caplog.text.count("has handed the sweeps back") == 1
    assert "Celery is not" not in boss.read("")
    assert "\nturnpost_sweeps_taken_over 0.0\n" in metrics()
    call_command("check_scheduler")

    assert not run(15)
    assert run(5)
    with pytest.raises(CommandError, match="Celery last swept 20 seconds ago"):
        call_command("check_scheduler")


@pytest.mark.parametrize("name", ["matches", "people"])
def test_celery_is_there_while_it_works_through_a_backlog(run, name):
    assert not run(60, partial(tasks.process, name, []))


def test_celery_has_time_to_come_back_with_the_database(run, now, web, monkeypatch):
    run(30, partial(tasks.sweep, "matches"))
    now.shift(100)
    with monkeypatch.context() as patch:
        patch.setattr(
            "games.scheduler.stand_in.is_celery_sweeping", Mock(side_effect=OperationalError)
        )
        with pytest.raises(OperationalError):
            web.watch_celery()
    assert not run(20)
    assert run(5)


def test_a_stand_in_that_has_died_is_not_reported(run, now, client):
    assert run(30)
    now.shift(20)
    assert not client.get("/readyz").json()["sweeps_taken_over"]
