from collections import Counter

import pytest

from benchmarks import bots
from games.conformance.simulation import play_out
from games.engine import automation
from games.rules import all_games
from games.rules.animal_maniacs import game as maniacs
from games.rules.animal_maniacs.actions import Defend
from games.rules.too_many_monkeys import game as monkeys
from games.rules.too_many_monkeys.events import RoundWon
from tests.support.api import MANIACS, MONKEYS, THROWS


def questions(game, seeds):
    """Yield each position of some random matches, with the easy bot's choices there."""
    for playout in (play_out(game, seed) for seed in seeds):
        for step in playout.steps[1:]:
            seat = min(step.before.waiting)
            yield playout, step.before, seat, set(automation.easy_choices(game, step.before, seat))


@pytest.mark.slow
@pytest.mark.parametrize("slug", [MANIACS, MONKEYS])
def test_it_wins_about_half_of_its_matches_against_random_play(slug):
    assert 0.35 <= sum(bots.wins(slug, "easy", seed) for seed in range(800)) / 800 <= 0.55


def test_it_tries_for_a_triplet_and_defends_against_one_with_its_best_card():
    met = Counter()
    for _, state, seat, choices in questions(maniacs, range(0, 12, 2)):
        table, legal = state.table, maniacs.legal_actions(state.table, seat)
        zoo, best = table.zoos[table.turn].animals, max(table.zoos[seat].hand)
        if table.borrow:
            if zoo.count(table.borrow.animal) == 2:
                met["defence"] += 1
                assert choices == {Defend(best)}
        elif any(zoo.count(each.animal) == 2 for each in legal):
            met["triplet"] += 1
            assert {(zoo.count(each.animal), each.card) for each in choices} == {(2, best)}
        elif best > 2:
            met["other"] += 1
            assert all(each.card > 2 for each in choices)
    assert len(met) == 3


def test_it_takes_the_card_that_finishes_its_row():
    met = set()
    for playout, state, seat, choices in questions(monkeys, (0, 20)):
        legal = monkeys.legal_actions(state.table, seat)
        if len(state.table.row.positions(face_up=False)) == 1 and len(legal) > 1:
            for action in choices if state.table.phase in ("draw", "swap_wild") else ():
                met.add(state.table.phase)
                assert RoundWon in map(type, playout.apply(state, seat, action).events)
    assert met == {"draw", "swap_wild"}


def test_a_game_with_no_easy_bot_of_its_own_plays_its_best_half_of_the_time(monkeypatch):
    game = all_games()[THROWS]
    monkeypatch.setattr(game, "merit", lambda view, action: action == "best")
    choices = game.easy_choices(None, ["best", "worse", "worst"])
    assert Counter(choices) == {"best": 4, "worse": 1, "worst": 1}
    assert len(game.easy_choices(None, range(2000))) == 4000
