"""Quick match seats people only on the terms that they asked for, or the usual ones."""

import pytest

from games.engine import codec
from games.rules import all_games
from tests.games.lobby.test_finding import PUBLIC, names, quick
from tests.support.api import MANIACS

pytestmark = pytest.mark.django_db

ASKABLE = [
    {"clock": {"turn_seconds": 60}},
    {"clock": {"on_timeout": "forfeit"}},
    {"clock": {"max_timeouts": 1}},
    {"clock": {"vacation": False}},
    {"clock": {"bank_seconds": 3600}},
    {"options": {"turns_each": 5}},
    {"rated": True},
]


@pytest.mark.parametrize(
    "other", [*ASKABLE, {"seating": "joined"}, {"bots": 1}, {"invite": ["cleo"]}]
)
def test_quick_match_passes_over_other_terms(ada, ben, cleo, other):
    lobby = ada.create(seat_count=3, **PUBLIC | other)
    assert names(quick(ben, seat_count=3).ok()) == ["ben"]
    if other in ASKABLE:
        assert quick(cleo, seat_count=3, **other).ok()["id"] == lobby["id"]


def test_options_are_compared_by_what_they_mean(ada, ben):
    lobby = ada.create(**PUBLIC, options={"triplets_to_win": 1})
    assert quick(ben).ok()["id"] == lobby["id"]


def test_a_preset_stands_for_its_options(ada, ben, cleo):
    [short] = (each for each in all_games()[MANIACS].presets if each.slug == "short")
    lobby = ada.create(**PUBLIC, options=codec.dump(short.options))
    own = quick(cleo, preset="short", options={"turns_each": 9}).ok()
    assert own["options"] == lobby["options"] | {"turns_each": 9}
    assert quick(ben, preset=" Short").ok()["id"] == lobby["id"]


def test_terms_that_cannot_be_had_are_refused(ada):
    quick(ada, preset="endless").refused(400, "invalid", field="preset")
    quick(ada, options={"turns_each": "x"}).refused(400, "invalid", field="options.turns_each")
    quick(ada, preset="short", rated=True).refused(400, "invalid", field="options")
