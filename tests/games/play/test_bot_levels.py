import pytest

from games.engine import automation
from tests.support.api import DAY, DICE, MANIACS, MONKEYS, THROWS, column, start

pytestmark = pytest.mark.django_db


@pytest.fixture
def easy_moves(monkeypatch):
    """The seat of each move that an easy bot makes."""
    seats, play = [], automation.by_easy_bot
    monkeypatch.setattr(automation, "by_easy_bot", lambda *a: seats.append(a[2]) or play(*a))
    return seats


def levels(match):
    return {seat["player"]["username"]: seat["bot_level"] for seat in match["seats"]}


@pytest.mark.parametrize("game", [MANIACS, MONKEYS, DICE, THROWS])
def test_an_easy_bot_plays_any_game(game, ada, easy_moves):
    match = ada.create(game, bots=1, bot_level="easy", options={"first_seat": 1})
    assert column(match, "bot_level") == [None, "easy"]
    assert easy_moves == [move["seat"] for move in ada.log(match) if move["by"] == "bot"] != []


def test_a_bot_is_normal_unless_asked(ada, easy_moves):
    filled = ada.do("bots", ada.create(options={"first_seat": 1})).ok()
    for match in (filled, ada.create(bots=1, options={"first_seat": 1})):
        assert column(match, "bot_level") == [None, "normal"]
    assert easy_moves == []


def test_an_unknown_level_is_refused_and_seats_nobody(ada):
    form = {"game": MANIACS, "seat_count": 2, "bots": 1, "bot_level": "hard"}
    ada.post("/matches", form).refused(400, "invalid", field="bot_level")
    lobby = ada.create()
    answer = ada.post(f"/matches/{lobby['id']}/bots", {"bot_level": "hard"})
    answer.refused(400, "invalid", field="bot_level")
    assert [match["free_seats"] for match in ada.list("/matches")] == [1]


def test_each_bot_keeps_its_level_through_reseating_a_second_tap_and_a_rematch(ada, ben):
    lobby = ada.create(MONKEYS, 4, bots=2, seating="random")
    first_bot = lobby["seats"][1]["player"]["id"]
    ada.delete(f"/matches/{lobby['id']}/players/{first_bot}").ok()
    match = ada.post(f"/matches/{lobby['id']}/bots", {"bot_level": "easy"}).ok()
    expected = {"ada": None, "Bot #1": "easy", "Bot #2": "normal", "Bot #3": "easy"}
    assert levels(match) == levels(ada.do("bots", match).ok()) == expected
    ada.do("resign", match).ok()
    assert levels(ada.do("rematch", match).ok(201)) == expected


def test_a_guardian_chooses_the_level_for_a_child(ada):
    form = {"game": MANIACS, "seat_count": 2, "bots": 1, "bot_level": "easy"}
    match = ada.post(f"{ada.add_child('Mia').route}/matches", form).ok(201)
    assert levels(match)["Bot #1"] == "easy"


def test_a_bot_that_stands_in_is_normal(now, wait, ada, ben, easy_moves):
    match = start(ada, ben, bot_level="easy", clock={"on_timeout": "bot"})
    wait(DAY + 1)
    assert (ada.log(match)[1]["by"], easy_moves) == ("bot", [])


def test_staff_choose_a_level_and_see_it_with_the_scores(moderator, ada):
    form = {"game": DICE, "bots": 1, "turn_time": 2, "on_timeout": "skip", "reason": "A cup."}
    moderator.confirm("games/match/add/", **form, players="ada", bot_level="easy")
    page = moderator.see(ada.list("/matches")[0])
    assert "Easy level" in page
    assert "Lives 3" in page
