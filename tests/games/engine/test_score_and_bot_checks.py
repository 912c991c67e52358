"""The conformance suite's checks of scores and of the easy bot can fail."""

import pytest

from games.conformance import Conformance
from games.conformance.simulation import play_out
from games.rules.animal_maniacs import game
from games.rules.animal_maniacs.actions import Defend


@pytest.fixture(scope="module")
def playouts():
    return [play_out(game, seed) for seed in (0, 2)]


@pytest.mark.parametrize(
    ("seat_score", "fault"),
    [
        (lambda table, seat: [sum(table.zoos[seat].hand)], "leaks"),
        (lambda table, seat: [0], "order the seats as the ranks do"),
        (lambda table, seat: [0, 0, 0, 0], r"scores \[0, 0, 0, 0\], for the names"),
        (lambda table, seat: [], r"scores \[\], for the names"),
        (lambda table, seat: [0.5], "is whole numbers"),
    ],
)
def test_a_bad_score_is_caught(monkeypatch, playouts, seat_score, fault):
    monkeypatch.setattr(game, "seat_score", seat_score)
    with pytest.raises(AssertionError, match=fault):
        Conformance().test_scores_hide_nothing_and_agree_with_the_ranks(playouts)


def test_a_name_that_is_no_code_is_caught(monkeypatch, playouts):
    monkeypatch.setattr(game, "score_names", {"Rounds won": "Rounds won"})
    with pytest.raises(AssertionError, match="not a code"):
        Conformance().test_scores_hide_nothing_and_agree_with_the_ranks(playouts)


@pytest.mark.parametrize(
    ("choose", "fault"),
    [
        (lambda actions, table: [], r"chooses among \[\]"),
        (lambda actions, table: [Defend(2)], r"chooses among \[Defend"),
        (lambda actions, table: [actions[0]] * sum(table.deck[:3]), "leak nothing"),
    ],
)
def test_a_bad_easy_bot_is_caught(monkeypatch, playouts, choose, fault):
    honest, tables = game.view, []
    monkeypatch.setattr(game, "view", lambda t, *a, **k: tables.append(t) or honest(t, *a, **k))
    monkeypatch.setattr(game, "easy_choices", lambda view, actions: choose(actions, tables[-1]))
    positions = [(playout, playout.steps[0].after) for playout in playouts]
    with pytest.raises(AssertionError, match=fault):
        Conformance().test_an_easy_bot_plays_legally_from_its_view(game, positions)
