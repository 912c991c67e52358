import random

import pytest

from games.conformance.leaks import redealt
from games.engine import automation, codec
from games.models import Match
from tests.support.api import DICE, MANIACS, MONKEYS, THROWS, start, waiting

pytestmark = pytest.mark.django_db


def suggest(player, match):
    return player.get(f"/matches/{match['id']}/suggestion")


@pytest.mark.parametrize("game", [MANIACS, MONKEYS, DICE])
def test_it_is_the_normal_bots_choice_and_can_be_played(game, ada, ben):
    match = start(ada, ben, game=game)
    for _ in range(3):
        player = (ada, ben)[seat := waiting(match)[0]]
        action, row = suggest(player, match).ok()["action"], Match.objects.get()
        assert action in codec.dump(automation.best_actions(row.rules, row.state, seat))
        assert row.version == match["version"]
        match = player.send(match, action).ok(201)["match"]


def test_one_question_has_one_answer_even_when_all_actions_tie(ada, ben):
    match = start(ada, ben, game=THROWS)
    answers = [suggest(ada, match).ok() for _ in range(6)]
    ben.move(match)
    assert answers == [suggest(ada, match).ok()] * 6


def test_neither_hidden_cards_nor_the_seed_change_it(ada, ben):
    match = start(ada, ben)
    first, row, rng = suggest(ada, match).ok(), Match.objects.get(), random.Random(0)
    for _ in range(8):
        twin = codec.dump(redealt(row.rules, row.state, 0, rng))
        Match.objects.update(snapshot=twin, seed=rng.randbytes(32))
        assert suggest(ada, match).ok() == first


def test_a_rated_match_refuses_it_to_every_seat(ada, ben):
    match = start(ada, ben, rated=True, seating="random")
    for player in (ada, ben):
        assert "rated" in suggest(player, match).refused(403, "forbidden")["detail"]


def test_it_is_refused_whenever_a_move_would_be(ada, ben):
    suggest(ada, ada.create()).refused(409, "match_not_active")
    match = start(ada, ben)
    suggest(ben, match).refused(409, "not_your_turn")
    for player in (ada, ben):
        player.do("pause", match).ok()
    assert "paused" in suggest(ada, match).refused(409, "match_not_active")["detail"]
    ben.do("resign", match).ok()
    suggest(ada, match).refused(409, "match_not_active")


def test_a_child_gets_one_and_their_guardian_does_not(ada):
    mia = ada.add_child("Mia")
    match = mia.create(bots=1, bot_level="easy")
    assert suggest(mia, match).ok()["action"] in match["legal_actions"]
    suggest(ada, match).refused(403, "forbidden")
