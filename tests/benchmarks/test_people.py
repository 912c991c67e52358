import random

import pytest

from benchmarks import people
from games.engine import automation, runner
from games.engine.chance import SEED_BYTES, Chance
from games.rules import animal_maniacs, too_many_monkeys
from games.rules.animal_maniacs.actions import Borrow, Capture
from games.rules.too_many_monkeys.actions import Disturb, GiveSkip


def dealt(game, seats):
    chance = Chance(bytes(SEED_BYTES))
    return runner.start(game, seat_count=seats, options=game.options_type(), chance=chance).snapshot


@pytest.mark.parametrize("leader", [1, 2])
def test_a_person_breaks_the_pair_that_the_bot_leaves_alone(leader):
    game = animal_maniacs.game
    state = dealt(game, 3)
    zoos, state.table.wild = state.table.zoos, ["bear", "lion"]
    zoos[0].animals, zoos[0].hand = ["camel"], [10]
    zoos[leader].animals, zoos[3 - leader].animals = ["lion", "lion"], ["zebra"]
    view, legal = runner.view(game, state, 0), runner.legal_actions(game, state, 0)

    choices = {people.choose(game, view, legal, random.Random(seed)) for seed in range(20)}

    assert choices == {Borrow(leader, "lion", 10)}
    assert Capture("bear", 10) in automation.best_actions(game, state, 0)


@pytest.mark.parametrize("leader", [1, 2])
def test_a_person_hinders_the_shortest_row(leader):
    game = too_many_monkeys.game
    state = dealt(game, 3)
    state.table.rows[leader].slots.pop()
    view = runner.view(game, state, 0)

    for actions in [GiveSkip(1), GiveSkip(2)], [Disturb(1, 1), Disturb(2, 1)]:
        choices = {people.choose(game, view, actions, random.Random(seed)) for seed in range(20)}
        assert choices == {actions[leader - 1]}
