from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from benchmarks import presets
from benchmarks.pace import Habits, Played, simulate, typical
from benchmarks.presets import Fairness
from games.rules import animal_maniacs, too_many_monkeys
from harness.programs import ROOT


@pytest.mark.parametrize("game", [animal_maniacs.game, too_many_monkeys.game])
def test_the_docs_give_the_days_that_the_catalog_does(game):
    page = (ROOT / "docs/slow-play.md").read_text()
    for preset in game.presets:
        days = " | ".join(str(pace.days) for pace in preset.pace.values())
        assert f"| {game.name}, `{preset.slug}` | {days} |" in page


def test_a_preset_that_promises_too_much_is_caught(monkeypatch):
    monkeypatch.setattr(presets, "SEEDS", range(1))
    game = animal_maniacs.game
    preset = replace(game.presets[1], slug="brief")
    true = typical([simulate(Habits(game.slug, 3, preset.options, preset.orders), 0)])
    hopeful = true._replace(days=true.days - 1)

    with ThreadPoolExecutor(1) as pool:
        assert list(presets.check(game, replace(preset, pace={3: true}), 3, pool)) == []
        [miss] = presets.check(game, replace(preset, pace={3: hopeful}), 3, pool)
    assert miss.endswith(f"The preset says {hopeful}.")


def test_a_short_preset_that_takes_weeks_is_caught(monkeypatch):
    monkeypatch.setattr(presets, "SEEDS", range(1))
    game = too_many_monkeys.game
    unaided = replace(game.presets[1], orders=game.orders_type())

    with ThreadPoolExecutor(1) as pool:
        misses = list(presets.check(game, unaided, 2, pool))
    assert any(miss.endswith("The target is 7 days.") for miss in misses)


FIRST, SECOND, TIE = [1, 2], [2, 1], [1, 1]


@pytest.mark.parametrize(
    ("equals", "novice_first", "faults"),
    [
        ([FIRST, SECOND], [SECOND], []),
        ([FIRST, FIRST, SECOND], [SECOND], ["One seat has a large edge."]),
        ([SECOND, SECOND, FIRST], [SECOND], ["One seat has a large edge."]),
        ([FIRST, SECOND, TIE], [SECOND], ["Too many end in a tie."]),
        ([FIRST, SECOND], [FIRST, SECOND], ["Skill counts for too little."]),
    ],
)
def test_a_preset_that_is_no_real_game_is_caught(equals, novice_first, faults):
    fairness = Fairness.of(
        [Played(1, 1, ranks, None) for ranks in equals],
        [Played(1, 1, ranks, 0) for ranks in novice_first],
    )
    assert list(fairness.faults()) == faults
