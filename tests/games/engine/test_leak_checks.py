"""The conformance suite's leak checks can fail: each secret, once let out, is caught."""

import random
from functools import cache

import pytest

from games.conformance import leaks
from games.conformance.simulation import SEEDS, play_out
from games.engine.errors import IllegalAction
from games.engine.messages import Audience, audiences
from games.rules import all_games
from games.rules.animal_maniacs import game as maniacs

SECRETS = [
    pytest.param(game, kind, name, id=f"{kind.__name__}.{name}")
    for game in all_games().values()
    for kind in (*game.action_types, *game.event_types)
    for name, audience in audiences(kind).items()
    if audience is not Audience.EVERYONE
]


@cache
def playouts(game):
    return [play_out(game, seed) for seed in SEEDS]


def look_for_leaks(game, kind=None):
    """Short matches with such an event come first, since the first leak ends the search."""

    def promise(playout):
        has_one = any(type(event) is kind for step in playout.steps for event in step.events)
        return not has_one, len(playout.steps)

    for playout in sorted(playouts(game), key=promise):
        leaks.check_tables(playout, random.Random(0))
        leaks.check_deal(playout)
        leaks.check_moves(playout, random.Random(0))
        leaks.check_secret_choices(playout)


@pytest.mark.parametrize(("game", "kind", "name"), SECRETS)
def test_a_secret_field_made_public_is_caught(monkeypatch, game, kind, name):
    monkeypatch.setitem(audiences(kind), name, Audience.EVERYONE)
    with pytest.raises(AssertionError, match="leaks"):
        look_for_leaks(game, kind)


def test_a_view_of_another_hand_is_caught(monkeypatch):
    honest = maniacs.view
    monkeypatch.setattr(maniacs, "view", lambda table, viewer, **rest: honest(table, 0, **rest))
    with pytest.raises(AssertionError, match="A view leaks"):
        look_for_leaks(maniacs)


def test_a_refusal_that_tells_the_top_card_is_caught(monkeypatch):
    honest = maniacs.decide

    def decide(play, seat, action):
        try:
            honest(play, seat, action)
        except IllegalAction as refusal:
            raise IllegalAction(refusal.reason, f"Next is {play.table.deck[:1]}.") from None

    monkeypatch.setattr(maniacs, "decide", decide)
    with pytest.raises(AssertionError, match="A refusal leaks"):
        look_for_leaks(maniacs)


def test_choices_that_are_kept_from_the_table_are_caught(monkeypatch):
    honest, tables = maniacs.view, []
    monkeypatch.setattr(maniacs, "view", lambda t, *a, **k: tables.append(t) or honest(t, *a, **k))
    monkeypatch.setattr(maniacs, "plan_choices", lambda view, seat: tables[-1].deck[:3])
    with pytest.raises(AssertionError, match="`plan_choices` leak"):
        leaks.check_plans(playouts(maniacs)[0], random.Random(0))
