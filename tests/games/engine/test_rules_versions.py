"""A match keeps the rules that it began with, and the conformance suite plays the older ones."""

import pytest

from games.conformance import Conformance, suite
from games.conformance.rules import BrokenRule
from games.engine import codec, runner
from games.engine.chance import Chance
from games.engine.errors import IllegalAction
from games.engine.snapshot import VersionedState
from games.rules import rock_paper_scissors as first


class Table(VersionedState):
    throws: list[first.Shape | None]


class View(first.View, frozen=True, tag="rock-paper-scissors"):
    shapes: list[first.Shape]


def shapes_at(table):
    return ["rock", "scissors"] if table.rules_version == 1 else list(first.BEATS)


class PaperComesLater(first.RockPaperScissors):
    rules_version = 2
    table_type = Table
    view_type = View

    def empty_table(self, options, seat_count):
        return Table([None, None])

    def legal_actions(self, table, seat):
        return [first.Throw(shape) for shape in shapes_at(table)]

    def decide(self, play, seat, action):
        if action.shape not in shapes_at(play.table):
            raise IllegalAction("no_paper", "This match has no paper.")
        super().decide(play, seat, action)

    def view(self, table, viewer, *, finished):
        plain = super().view(table, viewer, finished=finished)
        return View(plain.ready, plain.yours, shapes_at(table))


class TestBothVersions(Conformance):
    under_test = PaperComesLater()


@pytest.mark.parametrize(("version", "shapes"), [(1, 2), (2, 3), (3, 3)])
def test_a_match_from_before_the_table_knew_its_version_is_shown_by_its_own_rules(version, shapes):
    old, new = first.RockPaperScissors(), PaperComesLater()
    old.rules_version = version
    dealt = runner.start(old, seat_count=2, options=old.options_type(), chance=Chance(b""))
    loaded = codec.load_snapshot(new, codec.dump(dealt.snapshot), format=codec.FORMAT)
    assert loaded == runner.fold(new, [dealt.events])
    assert len(runner.legal_actions(new, loaded, 0)) == shapes
    assert len(runner.view(new, loaded, 0).shapes) == shapes


def test_legal_actions_that_forget_the_older_rule_are_caught():
    game = PaperComesLater()
    game.legal_actions = first.RockPaperScissors().legal_actions
    with pytest.raises(BrokenRule, match=r"(?s)refused as 'no_paper'.*under rules version 1"):
        suite._playouts(game, 1)
    assert {each.steps[0].after.rules_version for each in suite._playouts(game, 2)} == {2}
