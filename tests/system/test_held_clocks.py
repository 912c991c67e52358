"""Real servers whose disk fills, whose proxy stops, or whose Celery is missing."""

import resource
import sqlite3
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path

import httpx2
import pytest

from harness.disk import Disk, can_mount
from harness.processes import wait_until
from harness.proxy import Proxy
from harness.servers import Postgres, Redis, Turnpost
from tests.support import scenes
from tests.support.api import Caller, start

pytestmark = pytest.mark.slow

VARIABLES = scenes.QUICK_CLOCK | {"TURNPOST_METRICS_TOKEN": "t"}


@pytest.fixture
def running():
    with ExitStack() as stack:
        yield stack


def get(web, path):
    return httpx2.get(web.url + path, headers={"Authorization": "Bearer t"}, timeout=30)


def gauge(web, name):
    return f"\nturnpost_{name} 1.0\n" in get(web, "/metrics").text


def a_turn_outlasts(web, begin, end):
    """A deadline passes in the outage. The turn is lost only once that time has been given back."""
    ada, ben = (Caller(url=web.url).guest() for _ in range(2))
    match = start(ada, ben, clock={"turn_seconds": 8, "on_timeout": "forfeit"})
    begin()
    wait_until(lambda: gauge(web, "clocks_held"))
    deadline = datetime.fromisoformat(match["waiting_on"][0]["deadline"])
    wait_until(lambda: (datetime.now(UTC) - deadline).total_seconds() > 1)
    assert ada.see(match)["status"] == "active"
    end()
    wait_until(lambda: ada.see(match)["status"] == "finished")
    wait_until(lambda: not gauge(web, "clocks_held"))


def test_a_limit_on_files_that_leaves_sqlite_room_only_for_the_heartbeat(folder):
    def limit(size):
        resource.prlimit(worker, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with Turnpost(folder) as web:
        wait_until(lambda: get(web, "/readyz").status_code == 200)
        [worker] = web.workers()
        limit(400_000)  # The WAL is still shorter than this.
        assert get(web, "/readyz").status_code == 503
        limit(resource.RLIM_INFINITY)
        assert get(web, "/readyz").json()["clocks_held"]


# Only root can mount a disk. Elsewhere, the test above and `test_room.py` stand in for these.
if can_mount():

    @pytest.mark.needs("postgres")
    def test_a_full_postgresql_disk_costs_no_turn(running, tmp_path):
        disk, postgres = running.enter_context(Disk()), Postgres()
        disk.take(Path(postgres.folder, "data/base"))
        running.enter_context(postgres)
        web = running.enter_context(Turnpost(tmp_path, DATABASE_URL=postgres.url, **VARIABLES))
        a_turn_outlasts(web, lambda: fill(disk, web), disk.free)

    def test_a_full_sqlite_disk_costs_no_turn(running, folder):
        (disk := running.enter_context(Disk())).take(folder / "data")
        web = running.enter_context(Turnpost(folder, **VARIABLES))
        a_turn_outlasts(web, lambda: fill(disk, web), disk.free)


def fill(disk, web):
    """More than once, since a heartbeat may have been holding some room."""
    for _ in range(3):
        wait_until(lambda: disk.fill() or get(web, "/readyz").status_code == 503)


def test_a_stopped_proxy_costs_no_turn(running, folder):
    proxy = running.enter_context(Proxy(target_port=0))
    public = {"TURNPOST_PUBLIC_URL": f"http://127.0.0.1:{proxy.port}", "TURNPOST_PROBE": "on"}
    web = Turnpost(folder, **public, **VARIABLES)
    proxy.target_port = web.port
    running.enter_context(web)
    with closing(sqlite3.connect(folder / "data/turnpost.sqlite3")) as database:
        armed = "SELECT max(public_at) FROM games_heartbeat"
        wait_until(lambda: database.execute(armed).fetchone()[0])
    with ExitStack() as outage:
        a_turn_outlasts(web, lambda: outage.enter_context(proxy.stopped()), outage.close)


@pytest.mark.needs("postgres", "redis-server")
def test_the_web_server_sweeps_until_celery_is_whole(running, tmp_path, smtp):
    postgres, redis = running.enter_context(Postgres()), running.enter_context(Redis())
    services = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url, "EMAIL_URL": smtp.url}
    web = running.enter_context(Turnpost(tmp_path, **services, **VARIABLES))
    running.enter_context(web.celery("beat"))  # It is no use with no worker.

    ada, ben = scenes.verified_player(web, smtp, "ada"), Caller(url=web.url).guest()
    ben.post("/auth/forgot_password", {"email": "ada@example.com"}).ok(204)
    wait_until(lambda: "Choose a new password" in smtp.subjects("ada@example.com"))
    match = start(ada, ben, clock={"turn_seconds": 1, "on_timeout": "forfeit"})
    wait_until(lambda: ada.see(match)["status"] == "finished")
    wait_until(lambda: gauge(web, "sweeps_taken_over"))
    assert "Celery has never swept" in web.run("turnpost", "check_scheduler").stderr

    with web.celery("worker", "--concurrency", 1):
        wait_until(lambda: "handed the sweeps back" in web.output)
        wait_until(lambda: not gauge(web, "sweeps_taken_over"))
        wait_until(lambda: web.run("turnpost", "check_scheduler").returncode == 0)
    wait_until(lambda: gauge(web, "sweeps_taken_over"))
