"""The conformance suite's leak checks can fail: each secret, once let out, is caught."""

import random

import pytest

from games.engine.errors import IllegalAction
from games.engine.messages import Audience, audiences
from games.rules import all_games
from games.rules.animal_maniacs import game as maniacs
from tests.support import leaks
from tests.support.simulation import SEEDS, play_out

SECRETS = [
    pytest.param(game, kind, name, id=f"{kind.__name__}.{name}")
    for game in all_games().values()
    for kind in (*game.action_types, *game.event_types)
    for name, audience in audiences(kind).items()
    if audience is not Audience.EVERYONE
]


def look_for_leaks(game):
    for seed in SEEDS:
        playout = play_out(game, seed)
        leaks.check_tables(playout, random.Random(0))
        leaks.check_deal(playout)
        leaks.check_moves(playout, random.Random(0))
        leaks.check_secret_choices(playout)


@pytest.mark.parametrize(("game", "kind", "name"), SECRETS)
def test_a_secret_field_made_public_is_caught(monkeypatch, game, kind, name):
    monkeypatch.setitem(audiences(kind), name, Audience.EVERYONE)
    with pytest.raises(AssertionError, match="leaks"):
        look_for_leaks(game)


def test_a_view_of_another_hand_is_caught(monkeypatch):
    honest = maniacs.view
    monkeypatch.setattr(maniacs, "view", lambda table, viewer, **rest: honest(table, 0, **rest))
    with pytest.raises(AssertionError, match="a view leaks"):
        look_for_leaks(maniacs)


def test_a_refusal_that_tells_the_top_card_is_caught(monkeypatch):
    honest = maniacs.decide

    def decide(play, seat, action):
        try:
            honest(play, seat, action)
        except IllegalAction as refusal:
            raise IllegalAction(refusal.reason, f"Next is {play.table.deck[:1]}.") from None

    monkeypatch.setattr(maniacs, "decide", decide)
    with pytest.raises(AssertionError, match="a refusal leaks"):
        look_for_leaks(maniacs)
