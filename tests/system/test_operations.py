"""Monitoring, stopping, backing up and moving a real server."""

import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from prometheus_client.parser import text_string_to_metric_families

from harness.processes import wait_until
from harness.programs import ROOT, find
from harness.servers import Postgres, Turnpost
from tests.support import scenes
from tests.support.api import MONKEYS, Caller, start

pytestmark = pytest.mark.slow


def fetch(server, path, token=""):
    try:
        with urlopen(Request(server.url + path, headers={"Authorization": f"Bearer {token}"})) as r:
            return r.status, r.read().decode()
    except HTTPError as error:
        return error.code, ""


def as_documented(server, heading, **variables):
    """Run the commands under a heading of the page on backups."""
    section = (ROOT / "docs/backups.md").read_text().partition(f"## {heading}\n")[2]
    script = re.search(r"```sh\n(.*?)```", section, re.DOTALL)[1]
    given = [f"{name}={value}" for name, value in variables.items()]
    path = f"PATH={find('pg_dump').removesuffix('pg_dump')}:{server.options['env']['PATH']}"
    result = server.run("env", path, *given, "bash", "-ec", script)
    assert result.returncode == 0, result.stderr
    assert "0 faulty" in result.stdout or "verify_log" not in script


def test_metrics_are_private_and_add_up_across_workers(server, folder):
    assert fetch(server, "/metrics")[0] == 404
    command = ("turnpost", "serve", "--workers", 2)
    with Turnpost(folder, command, TURNPOST_METRICS_TOKEN="t", **scenes.QUICK_CLOCK) as server:
        ada, ben = (Caller(url=server.url).guest() for _ in range(2))
        match = start(ada, ben, clock={"turn_seconds": 1, "on_timeout": "forfeit"})
        wait_until(lambda: ada.see(match)["status"] == "finished")
        for _ in range(40):
            ada.get("/me").ok()
        assert fetch(server, "/metrics", "wrong")[0] == 401
        for _ in range(4):
            families = text_string_to_metric_families(fetch(server, "/metrics", "t")[1])
            samples = [sample for family in families for sample in family.samples]
            found = {(s.name[9:], s.labels.get("route")): s.value for s in samples}
            assert found["request_seconds_count", "/api/v1/me"] == 40
            assert (found["moves_total", None], found["timeouts_total", None]) == (2, 1)
            assert {("sweep_lag_seconds", None), ("outbox_backlog", None)} <= found.keys()
        assert '"scheduler_stale": false' in fetch(server, "/readyz")[1]


def test_production_settings_pass_the_deployment_checks(settings, server):
    production = ["TURNPOST_PUBLIC_URL=https://games.example.com", "TURNPOST_HTTPS_ONLY=on"]
    production.append("EMAIL_URL=none")
    check = ["turnpost", "check", "--deploy", "--fail-level", "INFO"]
    result = server.run("env", *production, "TURNPOST_PROXIES=1", *check)
    assert "no issues (2 silenced)" in result.stdout, result.stderr
    assert settings.SILENCED_SYSTEM_CHECKS == ["auth.W004", "security.W021"]  # That is preloading.
    assert "TURNPOST_PROXIES" in server.run("env", *production, *check).stderr


def test_sigterm_finishes_a_request_that_is_under_way(folder):
    with Turnpost(folder) as server, ThreadPoolExecutor() as pool:
        ada, ben = (Caller(url=server.url).guest() for _ in range(2))
        match = start(ada, ben)
        with closing(sqlite3.connect(folder / "data/turnpost.sqlite3")) as database:
            database.execute("BEGIN IMMEDIATE")
            move = pool.submit(ada.send, match, match["legal_actions"][0])
            with pytest.raises(TimeoutError):
                move.result(1)
            server.child.terminate()
            with pytest.raises(TimeoutError):
                move.result(1)
        move.result().ok(201)
        assert server.child.wait(30) == 0


@pytest.mark.needs("postgres", "pg_dump")
def test_a_database_is_backed_up_restored_and_moved_whole(folder):
    def everything():
        ada.url = ben.url = server.url
        return [(ada.see(match), ada.log(match)) for match in matches], ada.inbox()

    def plays_on():
        assert everything() == before
        assert ben.move(start(ben, ada))["version"] == 2

    with Turnpost(folder) as server:
        ada, ben = (Caller(url=server.url).guest() for _ in range(2))
        matches = [start(ada, ben), start(ada, ben, game=MONKEYS), ada.create(bots=1)]
        for match in matches:
            ada.move(match)
        before = everything()
        as_documented(server, "Back up SQLite")
        assert "exists" in server.run("turnpost", "backup", "backup.sqlite3").stderr
        ada.do("resign", matches[0]).ok()
    as_documented(server, "Restore SQLite")

    with Postgres() as postgres:
        first, second = (postgres.new_database(name) for name in ("first", "second"))
        as_documented(server, "Move to PostgreSQL", DATABASE_URL=first)
        again = ("turnpost", "import_sqlite", "backup.sqlite3")
        assert "has users" in server.run("env", f"DATABASE_URL={first}", *again).stderr
        as_documented(server, "Back up PostgreSQL", DATABASE_URL=first)
        as_documented(server, "Restore PostgreSQL", DATABASE_URL=second)
        with Turnpost(folder, DATABASE_URL=second) as server:
            plays_on()
            postgres.stop()
            assert (fetch(server, "/readyz")[0], fetch(server, "/healthz")[0]) == (503, 200)
