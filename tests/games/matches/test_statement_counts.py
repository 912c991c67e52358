"""These commit for real, so BEGIN and COMMIT are among the statements counted.

On PostgreSQL they count what the server answered, in libpq's trace of the connection.
"""

import re
import tempfile
from functools import partial
from uuid import UUID

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.scheduler import timeouts
from tests.support import serving
from tests.support.api import DAY, MONKEYS, THROWS, start

pytestmark = pytest.mark.django_db(transaction=True)

ROCK = {"type": "throw", "shape": "rock"}


def round_trips(call, status=200):
    return traced(lambda: call().ok(status))


def traced(call):
    """The statements of each round trip. A trip that only prepares a statement has none."""
    link = connection.connection.pgconn
    with tempfile.TemporaryFile() as file:
        link.trace(file.fileno())
        try:
            call()
        finally:
            link.untrace()
        file.seek(0)
        *trips, _ = file.read().decode(errors="replace").split("\tReadyForQuery\t")
    return [re.findall(r'\tCommandComplete\t "(\w+)', trip) for trip in trips]


def logged(call, status=200):
    with CaptureQueriesContext(connection) as captured:
        call().ok(status)
    return [query["sql"].split()[0] for query in captured]


def verbs(call, status=200):
    if connection.vendor == "sqlite":
        return logged(call, status)
    return [verb for trip in round_trips(call, status) for verb in trip]


@pytest.mark.parametrize("seats", [2, 5])
def test_a_move(anyone, seats):
    players = [anyone.register(f"player{seat}") for seat in range(seats)]
    match = start(*players)
    assert verbs(lambda: players[0].send(match, match["legal_actions"][0]), 201) == [
        "SELECT",  # the token
        "BEGIN",
        "SELECT",  # the match, locked
        "SELECT",  # its seats
        "UPDATE",  # the mover's notices, now read
        "INSERT",  # the move
        "UPDATE",  # the snapshot
        "UPDATE",  # the mover's clock
        "UPDATE",  # the next seat's clock
        "UPDATE",  # notices that no longer hold
        "INSERT",  # new notices
        "INSERT",  # hints
        "COMMIT",
    ]


@pytest.mark.needs("postgres")
@pytest.mark.parametrize("prepare", [True, False])
def test_a_move_takes_three_round_trips_watched_or_not(monkeypatch, ada, ben, prepare):
    monkeypatch.setitem(connection.settings_dict, "PREPARED_STATEMENTS", prepare)
    connection.close()
    matches = [start(ada, ben) for _ in range(3)]
    first, second, third = (partial(ada.send, m, m["legal_actions"][0]) for m in matches)
    first().ok(201)  # The connection prepares its statements.
    trips = [
        ["SELECT"],
        ["BEGIN", "SELECT", "SELECT"],
        ["UPDATE", "INSERT", *["UPDATE"] * 4, "INSERT", "INSERT", "COMMIT"],
    ]
    assert round_trips(second, 201) == trips
    with CaptureQueriesContext(connection) as captured:
        assert round_trips(third, 201) == trips
    assert [query["sql"].split()[0] for query in captured] == [v for trip in trips for v in trip]
    ada.get("/me/summary").ok()
    assert round_trips(partial(ada.get, "/me/summary")) == [["SELECT"], ["SELECT"]]


@pytest.mark.needs("postgres")
def test_a_timeout(now, ada, ben):
    first, second = (start(ada, ben, clock={"turn_seconds": DAY}) for _ in range(2))
    now.shift(DAY + 1)
    timeouts.apply_due(UUID(first["id"]))  # The connection prepares its statements.
    ada.get("/me").ok()  # Her device is in use again.
    assert traced(lambda: timeouts.apply_due(UUID(second["id"]))) == [
        ["BEGIN", "SELECT", "SELECT"],  # the match and its seats
        ["SELECT"],  # how long the web has been up
        ["SELECT"],  # an outage that is going on
        ["SELECT"],  # outages that are over
        ["INSERT", "INSERT", "SELECT"],  # the timeout's notice and hint, and the player's devices
        ["UPDATE", "INSERT", *["UPDATE"] * 3, "INSERT", "UPDATE", "INSERT", "INSERT", "COMMIT"],
    ]
    assert ada.see(second)["seats"][0]["timeouts"] == 1


def test_a_move_costs_the_same_late_in_the_log_and_from_behind(ada, ben):
    match, counts = start(ada, ben, game=THROWS), set()
    for _ in range(60):
        ada.send(match, ROCK).ok(201)
        counts.add(len(verbs(lambda seen=match: ben.send(seen, ROCK), 201)))
        match["version"] += 2
    assert counts == {14}, "one more reads the moves that the sender has not seen"
    assert len(verbs(lambda: ben.send(match, ROCK, version=1))) == 9


@pytest.mark.parametrize(("seats", "matches"), [(2, 1), (6, 8)])
def test_the_reads(monkeypatch, anyone, seats, matches):
    players = [anyone.register(f"player{seat}") for seat in range(seats)]
    for _ in range(matches):
        route = f"/matches/{start(*players, game=MONKEYS)['id']}"
    get = players[0].get
    assert len(verbs(lambda: get(route))) == 2
    assert len(verbs(lambda: get(f"{route}/moves"))) == 3
    monkeypatch.setattr("games.engine.codec._decoders", None)  # The engine cannot run now.
    for polled, count in {route: 2, "/me/summary": 1, "/me/overview": 1}.items():
        assert len(verbs(partial(get, polled, headers={"If-None-Match": "*"}), 304)) == count
    assert len(verbs(lambda: get("/me/overview"))) == 4
    assert len(verbs(lambda: get("/me/summary"))) == 2
    assert len(verbs(lambda: get("/matches"))) == 3
    assert len(verbs(lambda: get("/matches?my_turn=true"))) == 3


@pytest.mark.needs("postgres")
@pytest.mark.parametrize("route", ["/matches/{id}", "/matches/{id}/updates", "/me/overview"])
def test_the_gateway_confirms_an_etag_in_one_round_trip(ada, ben, route):
    route = route.format(**start(ada, ben))
    etag = ada.get(route).headers["ETag"]

    def confirm():
        assert serving.confirmed(ada, route, etag) == etag

    confirm()  # The connection prepares its statements.
    assert len(traced(confirm)) == 1


def test_automatic_moves_add_no_statement(ada):
    match = ada.create(seat_count=5, bots=4)
    assert len(verbs(lambda: ada.send(match, match["legal_actions"][-1]), 201)) <= 11
    assert ada.see(match)["version"] > 2


@pytest.mark.parametrize("matches", [1, 8])
def test_marking_notices_read(ada, ben, matches):
    for _ in range(matches):
        start(ada, ben)
    assert len(verbs(partial(ada.post, "/me/notifications/read"), 204)) == 8
    assert ada.get("/me/summary").ok()["unread"] == 0
