"""Standing orders and bots."""

import pytest
from django.core.management import call_command

from games.matches import recording
from games.rules import all_games
from tests.support.api import DAY, MANIACS, MONKEYS, THROWS, column, start, waiting

pytestmark = pytest.mark.django_db

ASK = dict.fromkeys(("place_wild", "rummage", "give_skip", "disturb"), "ask")
ALWAYS = {"draw": "always", "swap_wild": "always"}


def route(match):
    return f"/matches/{match['id']}/orders"


def test_orders_are_described_private_and_ask_by_default(ada, ben, cleo):
    games = {game["slug"]: game for game in ada.get("/games").ok()["results"]}
    assert games[MONKEYS]["orders_schema"]["properties"]["draw"]["default"] == "ask"
    match = start(ada, ben, visibility="public")
    ben.put(route(match), {"defend": "Lowest"}).ok()
    assert ben.get(route(match)).ok() == {"defend": "lowest", "defend_animals": {}}
    assert ada.get(route(match)).ok() == {"defend": "ask", "defend_animals": {}}
    assert ada.see(match) == match
    cleo.get(route(match)).refused(403, "forbidden")
    cleo.put(route(match), {}).refused(403, "forbidden")


@pytest.mark.parametrize(
    ("field", "orders"),
    [
        ("draw", {"draw": "always"}),
        ("defend", {"defend": "middle"}),
        ("defend_animals", {"defend_animals": []}),
        ("defend_animals.dodo", {"defend_animals": {"dodo": "lowest"}}),
        ("defend_animals.lion", {"defend_animals": {"lion": 9}}),
    ],
)
def test_bad_orders_name_their_field(ada, field, orders):
    ada.put(route(ada.create()), orders).refused(400, "invalid", field=field)


@pytest.mark.parametrize(("override", "pick"), [(False, min), (True, max)])
def test_a_defence_by_orders_comes_with_the_borrow(wait, ada, ben, override, pick):
    match = start(ben, ada, options={"triplets_to_win": 3})
    wait(DAY)
    match, hand = ada.see(match), ben.see(match)["view"]["hand"]
    borrow = match["legal_actions"][-1]
    species = {borrow["animal"].upper(): "highest"} if override else {}
    ben.put(route(match), {"defend": "lowest", "defend_animals": species}).ok()
    result = ada.send(match, borrow).ok(201)
    assert [move["by"] for move in result["moves"]] == ["player", "orders"]
    assert result["moves"][1]["action"] == {"type": "defend", "card": pick(hand)}
    assert column(result["match"], "timeouts") == [1, 0]
    assert ada.send(match, borrow).ok(200) == result


def test_orders_set_while_waited_on_play_at_once_but_not_in_a_pause(ada, ben):
    match = start(ada, ben, game=MONKEYS)
    for player in (ada, ben):
        player.do("pause", match).ok()
    ada.put(route(match), ALWAYS).ok()
    assert ben.see(match)["version"] == 1
    assert ben.do("resume", match).ok()["version"] > 1
    other = start(ada, ben, game=MONKEYS)
    ada.put(route(other), ALWAYS).ok()
    assert ada.log(other)[1]["by"] == "orders"


def test_defaults_go_to_new_seats_through_random_seating(ada, ben):
    assert ada.put(f"/me/orders/{MONKEYS}", ALWAYS).ok() == (saved := ASK | ALWAYS)
    assert ada.get(f"/me/orders/{MANIACS}").ok()["defend"] == "ask"
    ada.get("/me/orders/chess").refused(404, "not_found")
    match = start(ada, ben, game=MONKEYS, seating="random")
    assert (ada.get(route(match)).ok(), ben.get(route(match)).ok()["draw"]) == (saved, "ask")


def test_the_scheduler_plays_what_is_over_the_budget(wait, monkeypatch, ada):
    monkeypatch.setattr(recording, "AUTOMATIC_MOVES", 2)
    match = ada.create(MONKEYS, 6, bots=5, options={"first_seat": 1})
    assert (match["version"], ada.inbox("your_turn")) == (3, [])
    for _ in range(10):
        wait(0)
    assert (waiting(ada.see(match)), len(ada.inbox("your_turn"))) == ([0], 1)


@pytest.mark.parametrize("game", all_games())
def test_one_person_plays_a_bot_to_the_end(ada, game):
    options = {"row_size": 2} if game == MONKEYS else {}
    match = ada.create(game, bots=1, options=options)
    assert [player["bot"] for player in column(match, "player")] == [False, True]
    while match["status"] == "active":
        match = ada.send(match, match["legal_actions"][0]).ok(201)["match"]
    assert match["status"] == "finished"
    assert [notice["kind"] for notice in ada.inbox()] == ["match_started", "match_finished"]
    assert ada.get("/me/summary").ok()["unread"] == 0, "ada saw all of it happen"
    call_command("verify_log")


def test_the_host_fills_a_lobby_and_a_bot_never_hosts(ada, ben):
    match = ada.create(seat_count=4, bots=1)
    ben.join(match).ok()
    ben.do("bots", match).refused(403, "forbidden")
    ada.do("leave", match).ok(204)
    filled = ben.do("bots", match).ok()
    assert [player["username"] for player in column(filled, "player")] == [
        "Bot #1",
        "ben",
        "Bot #2",
        "Bot #3",
    ]
    assert ben.do("bots", match).ok() == filled
    lobby = ada.create(seat_count=3, bots=1, visibility="public")
    ada.do("leave", lobby).ok(204)
    assert ada.see(lobby)["status"] == "aborted"


@pytest.mark.parametrize(("bots", "status"), [(1, "finished"), (2, "aborted")])
def test_a_match_with_no_person_left_ends(ada, bots, status):
    assert ada.do("resign", ada.create(seat_count=bots + 1, bots=bots)).ok()["status"] == status


def test_a_bot_plays_an_absent_players_whole_turn_as_one_timeout(wait, ada, ben):
    chains = 0
    for _ in range(8):
        match = start(ada, ben, game=MONKEYS, clock={"on_timeout": "bot", "max_timeouts": 2})
        wait(DAY)
        after, moves = ada.see(match), ada.log(match)[1:]
        assert {(move["seat"], move["by"]) for move in moves} == {(0, "bot")}
        assert (after["view"]["phase"], column(after, "timeouts")) == ("draw", [1, 0])
        chains += len(moves) > 1
    assert chains
    assert "a bot plays for you" in ada.ever_told("timed_out")[0]


def test_a_seat_asked_again_after_its_new_orders_played_is_told(ada):
    match = ada.create(MONKEYS, bots=1)
    ada.put(route(match), ALWAYS).ok()
    assert (waiting(ada.see(match)), len(ada.inbox("your_turn"))) == ([0], 1)


def test_a_preset_can_be_sent_back_as_it_is(ada):
    games = {game["slug"]: game for game in ada.list("/games")[:2]}
    assert ada.get(f"/games/{THROWS}").ok()["presets"] == []
    for slug, game in games.items():
        assert [preset["slug"] for preset in game["presets"]] == ["standard", "short"]
        for preset in game["presets"]:
            lobby = ada.create(slug, options=preset["options"])
            assert lobby["options"] == preset["options"]
            assert ada.put(route(lobby), preset["orders"]).ok() == preset["orders"]
            counts = [pace["seat_count"] for pace in preset["pace"]]
            assert counts == list(range(game["min_seats"], game["max_seats"] + 1))
