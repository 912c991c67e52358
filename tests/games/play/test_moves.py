import hashlib
import json
import random

import pytest
from django.core.management import call_command

from games.engine.chance import Chance
from games.models import Match, Move
from games.rules import all_games
from games.rules.too_many_monkeys.table import DECK
from tests.support.api import MONKEYS, THROWS, start, waiting

pytestmark = pytest.mark.django_db


def throw(shape):
    return {"type": "throw", "shape": shape}


def events(move, kind):
    return [event for event in move["events"] if event["type"] == kind]


@pytest.mark.parametrize("game", all_games())
def test_a_match_is_played_from_sign_up_to_winner(ada, ben, game):
    rng, players = random.Random(0), [ada, ben]
    match = start(*players, game=game)
    commitment = match["fairness"]["commitment"]
    while match["status"] == "active":
        player = players[waiting(match)[0]]
        match = player.see(match)
        assert match["fairness"] == {"commitment": commitment, "seed": None, "chosen": False}
        result = player.send(match, rng.choice(match["legal_actions"])).ok(201)
        assert [move["number"] for move in result["moves"]] == [match["version"] + 1]
        match = result["match"]

    assert match == player.see(match)
    assert (match["status"], match["waiting_on"], match["legal_actions"]) == ("finished", [], [])
    assert min(seat["rank"] for seat in match["seats"]) == 1
    assert hashlib.sha256(bytes.fromhex(match["fairness"]["seed"])).hexdigest() == commitment
    assert [move["number"] for move in ada.log(match)] == list(range(1, match["version"] + 1))
    call_command("verify_log")


def test_the_revealed_seed_gives_the_deal(ada, ben):
    match = start(ada, ben, game=MONKEYS)
    [dealt] = events(ada.log(match)[0], "round_dealt")
    assert (dealt["rows"], dealt["draw_pile"]) == (None, None)
    seed = bytes.fromhex(ada.do("resign", match).ok()["fairness"]["seed"])
    [dealt] = events(ada.log(match)[0], "round_dealt")
    assert (*dealt["rows"][0], *dealt["rows"][1], *dealt["draw_pile"]) == Chance(seed).shuffle(
        0, DECK
    )


def test_a_borrowed_card_is_secret_until_the_defence(ada, ben, cleo):
    match = start(ada, ben, visibility="public")
    card = ada.move(match, "borrow")["view"]["borrow"]["card"]
    assert ada.log(match)[1]["action"]["card"] == card
    for other, own_hands in ((ben, [False, True]), (cleo, [False, False])):
        deal, borrow = other.log(match)
        assert other.see(match)["view"]["borrow"]["card"] is None
        assert [bool(event["cards"]) for event in events(deal, "cards_dealt")] == own_hands
        assert borrow["action"]["card"] is events(borrow, "borrow_started")[0]["card"] is None

    ben.move(match)
    _, borrow, defence = cleo.log(match)
    assert (borrow["action"]["card"], events(defence, "borrow_settled")[0]["card"]) == (None, card)
    assert bytes(Match.objects.get().seed).hex() not in json.dumps([ada.see(match), ada.log(match)])

    ben.do("resign", match).ok()
    assert cleo.log(match) == ada.log(match)
    assert cleo.log(match)[1]["action"]["card"] == card


def test_a_retry_answers_200_with_the_match_as_it_is_now(ada, ben):
    match = start(ada, ben)
    action, other = match["legal_actions"][:2]
    first = ada.send(match, action).ok(201)
    assert ada.send(match, action).ok(200) == first
    ben.move(match)
    ada.send(match, other).refused(409, "stale_version")
    ben.do("resign", match).ok()
    again = ada.send(match, action).ok(200)
    assert (again["match"]["status"], again["moves"]) == ("finished", ada.log(match)[1:])
    assert Move.objects.count() == 4


def test_refusals_come_in_the_stated_order_and_change_nothing(ada, ben, cleo):
    illegal = {"type": "defend", "card": 5}
    match = ada.create(visibility="public")
    ada.send(match, illegal).refused(409, "match_not_active")
    ben.join(match).ok()
    match = ada.see(match)
    cleo.send(match, illegal, version=0).refused(403, "forbidden")
    ben.send(match, illegal, version=0).refused(409, "not_your_turn")
    ada.send(match, illegal, version=0).refused(409, "stale_version")
    ada.send(match, illegal, version=2).refused(409, "stale_version")
    assert ada.send(match, illegal).refused(422, "illegal_action")["reason"] == "wrong_phase"
    assert ada.see(match) == match
    ada.do("resign", match).ok()
    ben.send(match, illegal, version=0).refused(409, "match_not_active")


@pytest.mark.parametrize(
    ("field", "action"),
    [
        *(("action.type", {"type": kind}) for kind in ("timeout", "resign", "forfeit", "abort")),
        *(("action.type", {"type": kind}) for kind in ("start", "draw", 1, None, [], {})),
        ("action.type", {}),
        *(("action", shape) for shape in ("defend", [], 1, None)),
        ("action.card", {"type": "defend"}),
        *(("action.card", {"type": "defend", "card": c}) for c in (True, "5", 1, 11, 10**30)),
        ("action.hurry", {"type": "defend", "card": 5, "hurry": True}),
        ("action.seat", {"type": "borrow", "seat": -1, "animal": "lion", "card": 5}),
        ("action.animal", {"type": "capture", "animal": "dodo", "card": 5}),
    ],
)
def test_a_misshapen_action_names_its_field(ada, ben, field, action):
    ada.send(start(ada, ben), action).refused(400, "invalid", field=field)


@pytest.mark.parametrize("version", [-1, True, "1", 10**30])
def test_a_misshapen_version_is_named(ada, ben, version):
    match = start(ada, ben)
    ada.send(match, match["legal_actions"][0], version).refused(400, "invalid", field="version")


def test_a_third_seat_resigning_does_not_make_a_move_stale(now, ada, ben, cleo):
    match = start(ada, ben, cleo)
    now.shift(600)
    assert cleo.do("resign", match).ok()["waiting_on"] == match["waiting_on"]
    result = ada.send(match, match["legal_actions"][0]).ok(201)
    assert result["moves"] == ada.log(match)[1:]
    assert [(move["number"], move["seat"]) for move in result["moves"]] == [(2, 2), (3, 0)]


def test_resigning(ada, ben, cleo):
    match = ada.create(seat_count=3, visibility="public")
    ada.do("resign", match).refused(409, "match_not_active")
    ben.do("resign", match).refused(403, "forbidden")
    ben.join(match).ok()
    cleo.join(match).ok()
    resigned = ada.do("resign", match).ok()
    assert ada.do("resign", match).ok() == resigned
    seats = cleo.do("resign", match).ok()["seats"]
    assert [(s["status"], s["rank"]) for s in seats] == [
        ("resigned", 3),
        ("playing", 1),
        ("resigned", 2),
    ]
    cleo.do("resign", match).ok()
    ben.do("resign", match).refused(409, "match_not_active")


def test_a_game_that_waits_on_two_seats_needs_no_server_change(now, ada, ben):
    match = start(ada, ben, game=THROWS)
    assert waiting(match) == [0, 1]
    now.shift(60)
    after = ben.send(match, throw("rock")).ok(201)["match"]
    assert after["waiting_on"] == match["waiting_on"][:1]
    assert ada.log(match)[1]["action"] == throw(None)

    tied = ada.send(match, throw("rock")).ok(201)["match"]
    assert [question["since"] for question in tied["waiting_on"]] == [3, 3]
    assert ben.send(match, throw("rock")).ok(200)["match"]["version"] == 3
    ada.send(tied, throw("Paper ")).ok(201)
    seats = ben.send(tied, throw("scissors")).ok(201)["match"]["seats"]
    assert [seat["rank"] for seat in seats] == [2, 1]


def test_a_long_log_is_paged_and_a_late_retry_gets_its_first_page(ada, ben):
    first = match = start(ada, ben, game=THROWS)
    for _ in range(52):
        ada.send(match, throw("rock")).ok(201)
        match = ben.send(match, throw("rock")).ok(201)["match"]
    page = ada.get(f"/matches/{match['id']}/moves?after=1").ok()
    assert [move["number"] for move in page["results"]] == list(range(2, 102))
    last = ada.get(page["next"]).ok()
    assert ([move["number"] for move in last["results"]], last["next"]) == (
        [102, 103, 104, 105],
        None,
    )
    assert ada.send(first, throw("rock")).ok(200)["moves"] == page["results"]
    assert ada.get(f"/matches/{match['id']}/moves?after=999").ok() == {"results": [], "next": None}
