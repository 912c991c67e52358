"""A real server, when it is asked too much or something behind it is stuck."""

import http.client
import json
import os
import re
import resource
import signal
import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing
from pathlib import Path

import psycopg
import pytest

from config.server.gateway import SPARE_THREADS
from harness.processes import wait_until
from harness.servers import Postgres, Turnpost
from tests.support.api import Caller, start
from tests.support.events import READY, Events, hint
from tests.support.starting import SAFE

pytestmark = pytest.mark.slow
needs_postgres = pytest.mark.needs("postgres")


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="module")
def web(postgres, tmp_path_factory):
    variables = {
        "DATABASE_URL": postgres.url,
        "TURNPOST_PUBLIC_URL": "http://games.example.com",
        "EMAIL_URL": "none",
        "TURNPOST_METRICS_TOKEN": "t",
    }
    # The usual soft limit on open files, which it has to raise.
    command = ("prlimit", "--nofile=1024:", "turnpost", "serve")
    with Turnpost(tmp_path_factory.mktemp("web"), command, **variables) as server:
        yield server


def fetch(server, path, method="GET", body=None, **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


def connect(server, sending=b""):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    connection.sendall(sending)
    return connection


def logged(server, route):
    lines = (json.loads(line) for line in server.output.splitlines() if '"Request"' in line)
    return [line["status"] for line in lines if line["route"] == route]


def megabytes(server):
    status = Path(f"/proc/{server.workers()[0]}/status").read_text()
    return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1000


@needs_postgres
def test_locked_matches_are_busy_and_stop_no_stranger(web, postgres):
    ada, ben, cleo = (Caller(url=web.url).guest() for _ in range(3))
    locked, free = [start(ada, ben) for _ in range(3)], start(cleo, ben)
    with psycopg.connect(postgres.url) as database, ThreadPoolExecutor(30) as pool:
        database.execute("SELECT FROM games_match WHERE id <> %s FOR UPDATE", [free["id"]])
        moves = [pool.submit(ada.send, each, each["legal_actions"][0]) for each in locked * 10]
        waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted"
        wait_until(lambda: database.execute(waiting).fetchone()[0] == len(locked))
        cleo.send(free, free["legal_actions"][0]).ok(201)
        assert not any(move.done() for move in moves)
        for move in moves:
            assert "match is busy" in move.result().refused(503, "unavailable")["detail"]
            assert move.result().headers["Retry-After"]
    ada.move(locked[0])


@needs_postgres
def test_a_stranger_does_not_wait_behind_sign_ins(web):
    anyone = Caller(url=web.url)
    ada = anyone.guest()
    with ThreadPoolExecutor(20) as pool:
        logins = [pool.submit(anyone.log_in, f"nobody{n}@example.com") for n in range(20)]
        next(as_completed(logins))
        ada.get("/me").ok()
        assert sum(login.done() for login in logins) < 10


@needs_postgres
def test_a_read_whose_client_has_left_does_not_run(web, postgres):
    ada = Caller(url=web.url).guest()
    with psycopg.connect(postgres.url) as database, ThreadPoolExecutor(20) as pool:
        database.execute("LOCK accounts_device")
        for _ in range(20):
            pool.submit(ada.get, "/me")
        waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted AND mode = 'AccessShareLock'"
        wait_until(lambda: database.execute(waiting).fetchone()[0] >= 2 + SPARE_THREADS)
        with ExitStack() as clients:
            for _ in range(50):
                head = b"GET /api/v1/meta HTTP/1.1\r\nHost: localhost\r\n\r\n"
                clients.enter_context(connect(web, head))
            assert fetch(web, "/healthz")[0] == fetch(web, "/readyz")[0] == 200
        assert fetch(web, "/readyz")[0] == 200  # By its answer, the server has seen them leave.
        database.rollback()
    ada.get("/meta").ok()
    assert logged(web, "/api/v1/meta") == [200]


def asking(server, name, request, token):
    """Send a request, which the log knows by this name, and do not wait for its answer."""
    method, route = request.split()
    lines = [f"{method} /api/v1{route} HTTP/1.1", "Host: localhost", f"X-Request-ID: named-{name}"]
    return connect(server, "\r\n".join([*lines, f"Authorization: Bearer {token}", "", ""]).encode())


def waiting_for(database, table):
    query = "SELECT count(*) FROM pg_locks WHERE NOT granted AND relation = %s::regclass"
    return database.execute(query, [table]).fetchone()[0]


@needs_postgres
def test_changes_go_first_and_watchers_last_whatever_a_caller_claims(postgres, folder):
    url = postgres.new_database("ranks")
    command = ("turnpost", "serve", "--threads", 1)
    # No sweep may wait for these locks, since the waiters are counted.
    variables = {"TURNPOST_LOCK_TIMEOUT_SECONDS": 0, "TURNPOST_SWEEP_SECONDS": 60}
    with (
        Turnpost(folder, command, DATABASE_URL=url, **variables) as web,
        psycopg.connect(url) as first,
        psycopg.connect(url) as second,
        ExitStack() as clients,
    ):
        ada, ben, cleo = (Caller(url=web.url).guest() for _ in range(3))
        match = start(ada, ben, visibility="public")
        route = f"/matches/{match['id']}"
        cleo.see(match)
        # Every thread is held, and one alone is then let go, to do the rest in its order.
        first.execute("LOCK games_rating")
        second.execute("LOCK games_move")
        clients.enter_context(
            asking(web, "holder", f"GET /leaderboards/{match['game']}", ada.token)
        )
        for _ in range(SPARE_THREADS):
            clients.enter_context(asking(web, "holder", f"GET {route}/moves", ada.token))
        wait_until(lambda: waiting_for(first, "games_rating"))
        wait_until(lambda: waiting_for(first, "games_move") >= SPARE_THREADS)
        for name, request, token in [
            ("watcher", f"GET {route}", cleo.token),
            ("disguised", f"GET /matches/urn:uuid:{match['id'].upper()}/", f" {cleo.token}"),
            ("player", f"GET {route}", ben.token),
            ("forged", "POST /me/friend_code", "forged"),
            ("change", "POST /me/friend_code", ada.token),
        ]:
            clients.enter_context(asking(web, name, request, token))
            assert fetch(web, "/healthz")[0] == 200  # By its answer, that one is in the queue.
        first.rollback()

        def served():
            return re.findall(r'"named-(?!holder)(\w+)', web.output)

        wait_until(lambda: len(served()) == 5)
        second.rollback()
        order = served()
        assert order[0] == "change"
        assert set(order[-2:]) == {"watcher", "disguised"}


@needs_postgres
def test_a_crowd_of_watchers_takes_one_thread(web, postgres):
    ada, ben, cleo = (Caller(url=web.url).guest() for _ in range(3))
    match = start(ada, ben, visibility="public")
    with (
        Events(cleo, f"?watch={match['id']}"),
        psycopg.connect(postgres.url) as database,
        ExitStack() as crowd,
    ):
        database.execute("LOCK games_move")
        for _ in range(50):
            request = f"GET /matches/{match['id']}/moves"
            crowd.enter_context(asking(web, "watcher", request, cleo.token))
        wait_until(lambda: waiting_for(database, "games_move"))
        ben.see(match)
        ben.create()
        assert waiting_for(database, "games_move") <= 2, "the one thread, and perhaps a sweep"


@needs_postgres
def test_every_watcher_hears_of_the_last_move_and_can_poll(web):
    ada, ben, cleo, dev = (Caller(url=web.url).guest() for _ in range(4))
    match = start(ada, ben, visibility="public", options={"triplets_to_win": 3})
    route = f"/matches/{match['id']}"
    with ExitStack() as open_ones:
        streams = [
            open_ones.enter_context(Events(each, f"?watch={match['id']}"))
            for each in (cleo, dev) * 15
        ]
        held = {"If-None-Match": cleo.get(route).headers["ETag"]}
        assert cleo.get(route, headers=held).status == 304
        ada.move(match, "capture")
        match = ben.move(match, "capture")
        for stream in streams:
            assert READY not in stream.until(hint(match), seconds=30)
        assert cleo.get(route, headers=held).ok()["version"] == match["version"]


def test_a_network_has_only_so_many_streams(folder):
    variables = {"TURNPOST_LIMITS": "streams_by_address=2", **SAFE}
    with Turnpost(folder, **variables) as web, ExitStack() as open_ones:
        ada, ben, cleo = (Caller(url=web.url).guest() for _ in range(3))

        def stream(player, address):
            return Events(player, headers={"X-Forwarded-For": address})

        open_ones.enter_context(stream(ada, "2001:db8::1"))
        with stream(ben, "2001:db8::2"):
            # Only the last address is the proxy's word.
            same = {"X-Forwarded-For": "192.0.2.1, 2001:db8::3"}
            answer = cleo.get("/me/events", headers=same)
            assert "This network has 2 streams" in answer.refused(429, "throttled")["detail"]
            assert answer.headers["Retry-After"]
            cleo.get("/me", headers=same).ok()
            open_ones.enter_context(stream(cleo, "2001:db8:0:1::3"))
            open_ones.enter_context(stream(cleo, "192.0.2.1"))
        wait_until(lambda: stream(cleo, "2001:db8::3").response.status == 200)


@needs_postgres
def test_a_frozen_database_gets_503_and_needs_no_restart(web, postgres):
    ada = Caller(url=web.url).guest()
    with postgres.freeze(), ThreadPoolExecutor(40) as pool:
        reads = [pool.submit(ada.get, "/me") for _ in range(30)]
        others = [
            pool.submit(fetch, web, path) for path in ("/readyz", "/account/verify/" + ada.id)
        ]
        assert fetch(web, "/healthz")[0] == 200
        assert not any(read.done() for read in reads)
        for read in reads:
            read.result().refused(503, "unavailable")
        assert [other.result()[0] for other in others] == [503, 503]
    ada.get("/me").ok()
    assert fetch(web, "/readyz")[0] == 200


@needs_postgres
def test_idle_connections_shut_nobody_out(web):
    resource.setrlimit(resource.RLIMIT_NOFILE, [resource.getrlimit(resource.RLIMIT_NOFILE)[1]] * 2)
    with ExitStack() as idle:
        for _ in range(2500):
            idle.enter_context(connect(web))
        Caller(url=web.url).guest()


@needs_postgres
@pytest.mark.parametrize("path", ["/api/v1/auth/login", "/admin/login/"])
@pytest.mark.parametrize(
    "framing", ["Content-Length: 3000000\r\n\r\n", "Transfer-Encoding: chunked\r\n\r\n2dc6c0\r\n"]
)
def test_an_upload_is_not_kept_past_the_limit(web, path, framing):
    Caller(url=web.url).guest()
    before, head = megabytes(web), f"POST {path} HTTP/1.1\r\nHost: localhost\r\n{framing}"
    with ExitStack() as uploads:
        for _ in range(40):
            uploads.enter_context(connect(web, head.encode() + b" " * 2_900_000))
        Caller(url=web.url).guest()
        assert megabytes(web) - before < 30


@needs_postgres
@pytest.mark.parametrize("host", ["web:8000", "192.0.2.7:8000", "turnpost_web_1"])
def test_monitors_may_use_any_host_name(web, host):
    for path in ("/healthz", "/readyz", "/metrics"):
        assert fetch(web, path, Host=host, Authorization="Bearer t")[0] == 200
    assert fetch(web, "/api/v1/games", Host=host)[0] == 400


@pytest.mark.parametrize(
    "kind",
    [
        "multipart/form-data;boundary=B",
        'Multipart/Form-Data; charset=utf-8; Boundary="B"',
        "multipart/form-data; boundary=B; charset=hex",
        "application/x-www-form-urlencoded; charset=ISO-8859-1",
    ],
)
def test_a_form_is_read_however_its_type_is_spelled(server, kind):
    part = '--B\r\nContent-Disposition: form-data; name="email"\r\n\r\na@example.com\r\n--B--\r\n'
    body = "email=a%40example.com" if "urlencoded" in kind else part
    assert fetch(server, "/account/reset", "POST", body, **{"Content-Type": kind})[0] == 200


@pytest.mark.needs("prlimit")
def test_reads_work_while_sqlite_cannot_write_and_readyz_tells(folder):
    with Turnpost(folder, ("prlimit", "--nofile=1024", "turnpost", "serve")) as server:
        assert "Raise `ulimit -Hn` to 11200" in server.output
        ada, [worker] = Caller(url=server.url).guest(), server.workers()
        with closing(sqlite3.connect(folder / "data/turnpost.sqlite3")) as database:
            database.execute("UPDATE accounts_device SET last_seen_at = '2026-01-01'")
            database.commit()
            database.execute("BEGIN IMMEDIATE")
            ada.get("/me").ok()
        resource.prlimit(worker, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))  # A full disk.
        ada.get("/me").ok()
        ada.post("/auth/logout").refused(503, "unavailable")
        status, text = fetch(server, "/readyz")
        assert (status, "not written to" in text) == (503, True)
        resource.prlimit(worker, resource.RLIMIT_FSIZE, [resource.RLIM_INFINITY] * 2)
        assert fetch(server, "/readyz")[0] == 200


def test_a_server_that_is_stopping_has_no_heartbeat(folder):
    def last_beat():
        with closing(sqlite3.connect(folder / "data/turnpost.sqlite3")) as database:
            return database.execute("SELECT max(web_at) FROM games_heartbeat").fetchone()[0]

    def has_stopped():
        before = last_beat()
        time.sleep(0.5)
        return last_beat() == before

    head = b"POST /api/v1/auth/guest HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n{"
    with Turnpost(folder, TURNPOST_SWEEP_SECONDS=0.1) as server, connect(server, head):
        Caller(url=server.url).guest()
        first = wait_until(last_beat)
        wait_until(lambda: last_beat() > first)
        os.kill(server.workers()[0], signal.SIGTERM)
        wait_until(has_stopped, 10)
        assert server.workers(), "it is still waiting for the upload"
