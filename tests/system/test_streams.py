"""`/me/events` on real servers."""

import socket
import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from config.server import connections
from harness.nginx import Nginx
from harness.processes import wait_until
from harness.proxy import Proxy
from harness.servers import Postgres, Redis, Turnpost
from tests.support.api import MONKEYS, Caller, start
from tests.support.events import COMMENT, END, INBOX, READY, Events, hint
from tests.support.scenes import QUICK_CLOCK

TWO_WORKERS = ("turnpost", "serve", "--workers", 2)
SERVICES = pytest.mark.needs("postgres", "redis-server")


def guests(server, count):
    return [Caller(url=server.url).guest() for _ in range(count)]


def matches_in(events):
    return {data["id"] for name, data in events if name == "match"}


@pytest.fixture(
    scope="module",
    params=[
        "sqlite",
        pytest.param("postgres", marks=[pytest.mark.slow, SERVICES]),
        pytest.param("redis", marks=[pytest.mark.slow, SERVICES]),
    ],
)
def web(request, new_folder):
    with ExitStack() as running:
        variables = dict(QUICK_CLOCK)
        if request.param != "sqlite":
            variables["DATABASE_URL"] = running.enter_context(Postgres()).url
        if request.param == "redis":
            variables["REDIS_URL"] = running.enter_context(Redis()).url
        web = running.enter_context(Turnpost(new_folder(), TWO_WORKERS, **variables))
        if request.param == "redis":
            running.enter_context(web.celery("worker", "--concurrency", 1))
            running.enter_context(web.celery("beat"))
        yield web


def test_a_move_reaches_the_streams_of_every_worker(web):
    ada, ben = guests(web, 2)
    match = start(ada, ben)
    with ExitStack() as open_ones:
        streams = [open_ones.enter_context(Events(ben)) for _ in range(10)]
        match = ada.move(match, "capture")
        for stream in streams:
            assert READY not in stream.until(hint(match))
            stream.until(INBOX)


def test_the_schedulers_own_move_is_hinted(web):
    ada, ben = guests(web, 2)
    with Events(ben) as stream:
        match = start(ada, ben, clock={"turn_seconds": 1})
        assert READY not in stream.until(hint(match | {"version": 2}), seconds=30)


def test_nobody_hears_of_what_they_may_not_see(web):
    ada, ben, cleo = guests(web, 3)
    private, public = (start(ada, ben, game=MONKEYS, visibility=v) for v in ("private", "public"))
    lobby = ada.create(seat_count=3)
    cleo.join(lobby).ok()
    cleo.get(f"/me/events?watch={private['id']}").refused(404, "not_found")
    time.sleep(0.5)  # With no Redis, a stream may be told of what happened just before it opened.
    with (
        Events(cleo, f"?watch={public['id']}") as watcher,
        Events(cleo, f"?watch={lobby['id']}") as removed,
        Events(ada) as opponent,
    ):
        ben.put(f"/matches/{private['id']}/orders", {"draw": "always"}).ok()
        ada.delete(f"/matches/{lobby['id']}/players/{cleo.id}").ok()
        assert matches_in(opponent.until(hint(lobby))) == set()
        ben.join(ada.see(lobby)).ok()
        ada.move(private)
        assert matches_in(heard := watcher.until(hint(ada.move(public)))) == set()
        assert READY in heard, "which is how an app finds that the lobby has gone"
        assert matches_in(removed.until(hint(cleo.create()))) == set()


@pytest.mark.slow
def test_a_user_has_only_so_many_streams_and_a_worker_keeps_room_for_requests(folder):
    limits = {"TURNPOST_LIMITS": "streams=6", "TURNPOST_MAX_CONNECTIONS": 10}
    with Turnpost(folder, **limits) as web, ExitStack() as open_ones:
        ada, ben = guests(web, 2)
        with ExitStack() as adas:
            for _ in range(6):
                adas.enter_context(Events(ada))
            assert ada.get("/me/events").refused(429, "throttled")
            for _ in range(3):
                open_ones.enter_context(Events(ben))
            ben.get("/me/events").refused(503, "unavailable")
            ben.get("/me").ok()
        wait_until(lambda: Events(ada).response.status == 200, 10)


@pytest.mark.slow
def test_sigterm_ends_them_at_once_and_they_come_back_spread_out(folder):
    with Turnpost(folder) as web, ExitStack() as open_ones:
        [ada] = guests(web, 1)
        streams = [open_ones.enter_context(Events(ada)) for _ in range(10)]
        web.child.terminate()
        assert [stream.until(END) for stream in streams] == [[]] * 10
        web.child.wait(10)  # Less than it gives a request to finish.
    retries = {stream.retries[-1] for stream in streams}
    assert len(retries) > 5
    assert 1000 <= min(retries) < max(retries) < 6000


@pytest.mark.needs("nginx")
@pytest.mark.slow
def test_nginx_does_not_hold_them_back(server):
    ada, ben = guests(server, 2)
    match = start(ada, ben)
    with (
        Nginx(server.port) as proxy,
        Events(ben, url=proxy.url, headers={"Accept-Encoding": "gzip"}) as stream,
    ):
        stream.until(hint(ada.move(match, "capture")))


@pytest.fixture(scope="module")
def stack(new_folder):
    """Two machines. `near` reaches Redis directly, and `far` through a link that can go silent."""
    with Postgres() as postgres, Redis() as redis, Proxy(redis.port) as link:
        far_url = f"redis://127.0.0.1:{link.port}/0?decode_responses=true"
        with (
            Turnpost(new_folder(), DATABASE_URL=postgres.url, REDIS_URL=redis.url) as near,
            Turnpost(new_folder(), DATABASE_URL=postgres.url, REDIS_URL=far_url) as far,
        ):
            yield SimpleNamespace(postgres=postgres, redis=redis, link=link, near=near, far=far)


@pytest.mark.slow
@SERVICES
def test_they_outlive_a_redis_that_dies_or_goes_silent(stack):
    ada, ben = guests(stack.near, 2)
    match = start(ada, ben)
    with Events(ben, url=stack.far.url) as stream:
        stream.until(hint(match := ada.move(match, "capture")))
        stack.redis.kill()
        stream.until(READY)
        stream.until(hint(match := ben.move(match, "capture")))
        stack.redis.start()
        stream.until(READY)
        stack.link.silence()
        stream.until(READY, seconds=15)
        stream.until(hint(ada.move(match, "capture")))
        stream.until(READY, seconds=15)


@pytest.mark.slow
@SERVICES
def test_a_lost_hint_is_made_good_and_a_dead_tokens_stream_ends(stack):
    ada, ben, cleo, dev = guests(stack.near, 4)
    match = start(ada, ben, visibility="public")
    with (
        Events(ben) as player,
        Events(cleo, f"?watch={match['id']}") as watcher,
        Events(cleo) as idle,
        Events(dev) as signed_out,
    ):
        stack.link.silence(new_too=True)
        match = Caller(ada.token, stack.far.url).move(match, "capture")
        # Hints are published after the answer, so this one could still get through.
        wait_until(lambda: "hints are not published" in stack.far.output)
        stack.link.resume()
        player.until(hint(ben.create()))  # One that arrives must not hide the one that was lost.
        dev.post("/auth/logout").ok(204)
        assert hint(match) not in player.until(READY, seconds=30)
        assert watcher.until(hint(match)) == []
        assert signed_out.until(END) == []
        assert (idle.next(), idle.next(seconds=20)) == (COMMENT, COMMENT)


@pytest.mark.slow
def test_a_reader_who_takes_nothing_is_dropped(server):
    """The OpenAPI document fills the socket, as a long stream would."""
    with socket.socket() as reader:
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        reader.connect(("127.0.0.1", server.port))
        reader.sendall(b"GET /api/v1/schema HTTP/1.1\r\nHost: x\r\n\r\n")
        time.sleep(connections.STALL_SECONDS + 10)
        with pytest.raises(ConnectionResetError):
            b"".join(iter(lambda: reader.recv(65536), b""))
