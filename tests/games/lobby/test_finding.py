"""Browsing, quick match and rematch."""

from collections import Counter
from functools import partial

import pytest
from django.db import connection

from accounts.models import User
from games.lobby import offers
from games.models import Match
from tests.support.api import DAY, HOUR, MANIACS, MONKEYS, PASSWORD, column, start, waiting
from tests.support.threads import together

pytestmark = pytest.mark.django_db

PUBLIC = {"visibility": "public", "seating": "random"}


def quick(player, key="", **fields):
    form = {"game": MANIACS, "seat_count": 2} | fields
    return player.post("/matches/quick", form, headers={"Idempotency-Key": key})


def names(match):
    return [player["username"] for player in column(match, "player")]


def ended(*players, **fields):
    match = start(*players, **fields)
    for player in players[1:]:
        player.do("resign", match).ok()
    return match


def test_browsing_filters_and_pages(now, ada, ben, cleo):
    made = []
    for fields in (
        {},
        {"game": MONKEYS, "seat_count": 4},
        {"clock": {"turn_seconds": HOUR, "on_timeout": "bot", "vacation": False}},
    ):
        now.shift(1)
        made.append(ada.create(visibility="public", **fields)["id"])
    ada.create()
    ada.create(visibility="public", invite=["cleo"])
    start(ada, cleo, visibility="public")

    for query, expected in {
        "": [2, 1, 0],
        "game=Too-Many-Monkeys": [1],
        "seat_count=2": [2, 0],
        f"turn_seconds={HOUR}": [2],
        f"min_turn_seconds={DAY}&max_turn_seconds={DAY}": [1, 0],
        "on_timeout=bot": [2],
        "vacation=false": [2],
    }.items():
        found = ben.list(f"/matches/open?{query}")
        assert [made.index(match["id"]) for match in found] == expected, query
    assert [m["id"] for m in ben.list(ben.get("/matches/open?limit=2").ok()["next"])] == made[:1]
    assert ben.list("/matches/open")[0]["join_code"] is None
    ben.get("/matches/open?game=chess").refused(400, "invalid", field="game")


@pytest.mark.parametrize("statements_before", [1, 2, 3])
def test_a_lobby_that_closes_during_a_search_hides_no_other(now, ada, ben, cleo, statements_before):
    full = [ada.create(visibility="public", invite=["cleo"]) for _ in range(2)]
    now.shift(1)
    wanted, viewer = cleo.create(visibility="public"), User.objects.get(id=ben.id)
    statements = []

    def close_one(execute, *arguments):
        statements.append(arguments)
        if len(statements) == statements_before + 1:
            Match.objects.filter(id=full[0]["id"]).update(status="aborted")
        return execute(*arguments)

    with connection.execute_wrapper(close_one):
        lobbies = offers.public_lobbies().order_by("created_at", "id")
        found = offers.first_open_to(lobbies, viewer=viewer, count=1)
    assert [str(match.id) for match in found] == [wanted["id"]]


def test_quick_match_takes_the_oldest_that_fits(now, ada, ben, cleo):
    ada.create(**PUBLIC, seat_count=3)
    ada.create(**PUBLIC, invite=["cleo"])
    slow = ada.create(**PUBLIC)
    now.shift(1)
    fast = [ada.create(**PUBLIC, clock={"turn_seconds": HOUR}) for _ in range(2)]
    assert quick(ben, clock={"turn_seconds": HOUR}).ok()["id"] in [match["id"] for match in fast]
    assert quick(ben).ok()["id"] == slow["id"]


def test_asking_again_gives_the_same_lobby_and_a_key_outlasts_the_start(ada, ben):
    lobby = quick(ada).ok()
    assert (lobby["status"], lobby["visibility"]) == ("open", "public")
    assert quick(ada).ok() == lobby
    for _ in range(2):
        assert quick(ben, key="k").ok()["id"] == lobby["id"]
    quick(ben, key="k", seat_count=3).refused(422, "idempotency_key_reused")
    assert quick(ben).ok()["id"] != lobby["id"]
    quick(ben, seat_count=9).refused(400, "invalid", field="seat_count")


@pytest.mark.django_db(transaction=True)
def test_twenty_people_at_once_make_ten_matches(anyone):
    guests = [anyone.guest() for _ in range(20)]
    answers = together(*(partial(quick, guest) for guest in guests))
    assert list(Counter(answer.ok()["id"] for answer in answers).values()) == [2] * 10
    assert {match["status"] for guest in guests for match in guest.list("/matches")} == {"active"}


def test_a_rematch_keeps_the_table_and_moves_the_first_turn_on(ada, ben, cleo):
    settings = {"options": {"turns_each": 7}, "clock": {"turn_seconds": HOUR, "vacation": False}}
    match = ada.see(ended(ada, ben, cleo, seating="random", **settings))
    for first in (1, 2, 0):
        again = cleo.do("rematch", match).ok(201)
        assert ada.see(match)["rematch"] == again["id"]
        assert ada.list("/me/invitations")[0]["match"]["rematch_of"] == match["id"]
        ben.do("join", again).ok()
        again = ada.do("rematch", match).ok(200)
        assert (names(again), waiting(again)) == (names(match), [first])
        assert (again["clock"], again["options"]["turns_each"]) == (match["clock"], 7)
        assert again["fairness"] != match["fairness"]
        ben.do("rematch", again).refused(409, "match_not_over")
        for player in (ben, cleo):
            player.do("resign", again).ok()
        match = again


def test_a_rematch_with_bots_starts_at_once(ada):
    match = ada.create(bots=1)
    ada.do("resign", match).ok()
    again = ada.do("rematch", match).ok(201)
    assert (again["status"], names(again)) == ("active", names(match))
    assert ada.log(again)[1]["by"] == "bot"


def test_a_rematch_leaves_out_who_has_gone_and_can_be_opened_again(ada, ben, cleo):
    match = ended(ada, ben, cleo)
    ben.delete("/me", {"password": PASSWORD}).ok(204)
    ada.do("leave", ada.do("rematch", match).ok(201)).ok(204)
    cleo.do("rematch", match).ok(201)
    again = ada.do("rematch", match).ok(200)
    assert (names(again), waiting(again)) == (["ada", "cleo"], [1])
    ada.do("resign", again).ok()
    cleo.put(f"/me/blocks/{ada.id}").ok(204)
    ada.do("rematch", again).refused(409, "too_few_players")


@pytest.mark.django_db(transaction=True)
def test_everyone_who_asks_at_once_lands_in_one_rematch(anyone):
    players = [anyone.guest() for _ in range(5)]
    match = ended(*players)
    answers = together(*(partial(player.do, "rematch", match) for player in players * 2))
    assert Counter(answer.status for answer in answers) == {201: 1, 200: 9}
    assert len({answer.json["id"] for answer in answers}) == 1
    assert players[0].see(answers[0].json)["status"] == "active"


def test_quick_match_and_browsing_pass_over_a_rematch(ada, ben, cleo):
    again = ada.do("rematch", ended(ada, ben, visibility="public")).ok(201)
    ben.do("decline", again).ok(204)
    assert cleo.list("/matches/open") == []
    assert quick(cleo).ok()["id"] == quick(ada).ok()["id"] != again["id"]


@pytest.mark.django_db(transaction=True)
def test_accepting_a_rematch_while_another_asks_again_deadlocks_nothing(ada, ben):
    for _ in range(8):
        match = ended(ada, ben)
        again = ada.do("rematch", match).ok(201)
        for answer in together(partial(ben.do, "join", again), partial(ada.do, "rematch", match)):
            answer.ok()


def test_every_key_keeps_its_quick_match(ada, ben):
    def ask(player, key):
        form = {"game": MANIACS, "seat_count": 2}
        return player.post("/matches/quick", form, headers={"Idempotency-Key": key}).ok()["id"]

    first = [ask(player, key) for key in "ab" for player in (ada, ben)]
    assert [ask(player, key) for key in "ab" for player in (ada, ben)] == first
    assert len(ada.list("/matches")) == 2
