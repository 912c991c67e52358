"""These commit for real, so BEGIN and COMMIT are among the statements counted."""

from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.api import MONKEYS, THROWS, start

pytestmark = pytest.mark.django_db(transaction=True)

ROCK = {"type": "throw", "shape": "rock"}


def verbs(call, status=200):
    with CaptureQueriesContext(connection) as captured:
        call().ok(status)
    return [query["sql"].split()[0] for query in captured]


@pytest.mark.parametrize("seats", [2, 5])
def test_a_move(anyone, seats):
    players = [anyone.register(f"player{seat}") for seat in range(seats)]
    match = start(*players)
    assert verbs(lambda: players[0].send(match, match["legal_actions"][0]), 201) == [
        "SELECT",  # the token
        "BEGIN",
        "SELECT",  # the match, locked
        "SELECT",  # its seats
        "INSERT",  # the move
        "UPDATE",  # the snapshot
        "UPDATE",  # notices that no longer hold
        "INSERT",  # the seats' clocks
        "INSERT",  # new notices
        "COMMIT",
    ]


def test_a_move_costs_the_same_late_in_the_log_and_from_behind(ada, ben):
    match, counts = start(ada, ben, game=THROWS), set()
    for _ in range(60):
        ada.send(match, ROCK).ok(201)
        counts.add(len(verbs(lambda seen=match: ben.send(seen, ROCK), 201)))
        match["version"] += 2
    assert counts == {11}, "one more reads the moves that the sender has not seen"
    assert len(verbs(lambda: ben.send(match, ROCK, version=1))) == 7


@pytest.mark.parametrize(("seats", "matches"), [(2, 1), (6, 8)])
def test_the_reads(monkeypatch, anyone, seats, matches):
    players = [anyone.register(f"player{seat}") for seat in range(seats)]
    for _ in range(matches):
        route = f"/matches/{start(*players, game=MONKEYS)['id']}"
    get = players[0].get
    assert len(verbs(lambda: get(route))) == 2
    assert len(verbs(lambda: get(f"{route}/moves"))) == 3
    monkeypatch.setattr("games.engine.codec._decoders", None)  # The engine cannot run now.
    for polled in (route, "/me/summary"):
        assert len(verbs(partial(get, polled, headers={"If-None-Match": "*"}), 304)) == 2
    assert len(verbs(lambda: get("/me/summary"))) == 2
    assert len(verbs(lambda: get("/matches"))) == 3
    assert len(verbs(lambda: get("/matches?my_turn=true"))) == 3


def test_automatic_moves_add_no_statement(ada):
    match = ada.create(seat_count=5, bots=4)
    assert len(verbs(lambda: ada.send(match, match["legal_actions"][-1]), 201)) <= 10
    assert ada.see(match)["version"] > 2
