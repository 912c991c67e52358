"""What every game must do."""

import random
from collections import Counter
from functools import cache, partial
from typing import Any, ClassVar, TypeAlias

import msgspec
import pytest

from games.conformance import leaks, scores
from games.conformance.simulation import SEEDS, Playout, check_refusals, play_out
from games.conformance.values import AnyGame, fields_of, spread, values_of
from games.engine import automation, codec, runner
from games.engine.errors import IllegalAction
from games.engine.messages import Action, Audience, audiences, tag_of
from games.engine.server_actions import Abort, DecideByScore, Forfeit, Resign, Timeout
from games.engine.snapshot import Snapshot
from webapi.routing.validation import read, read_one_of

Positions: TypeAlias = list[tuple[Playout, Snapshot[Any]]]


class Conformance:
    """The tests of a game. Name a subclass `Test…` in a test file, and set `under_test`."""

    under_test: ClassVar[AnyGame]

    @pytest.fixture
    def game(self) -> AnyGame:
        return self.under_test

    @pytest.fixture
    def playouts(self, game: AnyGame) -> list[Playout]:
        return _playouts(game)

    @pytest.fixture
    def positions(self, playouts: list[Playout]) -> Positions:
        return [(playout, snapshot) for playout in playouts for snapshot in playout.positions(2)]

    def test_its_types_fit_the_server(self, game: AnyGame, positions: Positions) -> None:
        assert tag_of(game.view_type) == game.slug
        assert 2 <= game.min_seats <= game.max_seats
        assert read(game.options_type, {}) == game.options_type()
        for kind in game.event_types:
            if Audience.OWNER in audiences(kind).values():
                assert "seat" in kind.__struct_fields__
        for _, snapshot in positions:
            for action in runner.legal_actions(game, snapshot, min(snapshot.waiting)):
                assert read_one_of(game.action_types, codec.dump(action), at="action") == action
            view = runner.view(game, snapshot, None)
            assert msgspec.convert(codec.dump(view), game.view_type).draw() == view.draw()

    def test_random_play_ends_with_ranks(self, playouts: list[Playout]) -> None:
        for playout in playouts:
            end = playout.steps[-1].after
            assert end.waiting == {}
            assert all(rank == 1 + sum(other < rank for other in end.ranks) for rank in end.ranks)
            leavers = [end.ranks[departure.seat] for departure in reversed(end.departures)]
            assert leavers == list(range(len(end.playing) + 1, end.seat_count + 1))

    def test_a_waited_on_seat_always_has_actions_and_no_other_does(
        self, game: AnyGame, playouts: list[Playout]
    ) -> None:
        for playout in playouts:
            for step in playout.steps:
                for viewer in [None, *range(step.after.seat_count)]:
                    actions = runner.legal_actions(game, step.after, viewer)
                    assert bool(actions) == (viewer in step.after.waiting)
                    assert len(set(actions)) == len(actions)

    def test_listed_actions_are_accepted_and_others_refused(
        self, game: AnyGame, positions: Positions
    ) -> None:
        rng = random.Random(0)
        for playout, snapshot in positions:
            stored = codec.dump(snapshot)
            for seat in snapshot.waiting:
                legal = set(runner.legal_actions(game, snapshot, seat))
                for action in legal:
                    assert playout.apply(snapshot, seat, action).events
            check_refusals(playout, snapshot, rng)
            for seat in set(range(snapshot.seat_count)) - set(snapshot.waiting):
                with pytest.raises(IllegalAction):
                    playout.apply(snapshot, seat, next(iter(legal)))
            assert codec.dump(snapshot) == stored

    def test_a_match_gets_under_way_across_each_options_range(self, game: AnyGame) -> None:
        numbers = partial(spread, rng=random.Random(0))
        for field in fields_of(game.options_type):
            values = [0] if field.name == "first_seat" else values_of(field.type, numbers)
            for seed, value in enumerate(values):
                steps = play_out(game, seed, given={field.encode_name: value}, moves=20).steps
                _assert_can_go_on(game, steps[0].after, steps[-1].after)

    def test_pieces_are_conserved(self, game: AnyGame, playouts: list[Playout]) -> None:
        for playout in playouts:
            dealt = Counter(game.pieces(playout.steps[0].after.table))
            for step in playout.steps:
                assert Counter(game.pieces(step.after.table)) == dealt

    def test_folding_the_stored_log_gives_the_snapshot(
        self, game: AnyGame, playouts: list[Playout]
    ) -> None:
        for playout in playouts:
            stored = [codec.dump(step.events) for step in playout.steps]
            log = [codec.load_events(game, events, format=codec.FORMAT) for events in stored]
            for length in {1, len(log) // 2 + 1, len(log)}:
                assert runner.fold(game, log[:length]) == playout.steps[length - 1].after

    def test_a_timeout_in_any_phase_makes_progress(
        self, game: AnyGame, positions: Positions
    ) -> None:
        for playout, before in positions:
            for seat, since in before.waiting.items():
                after = playout.apply(before, seat, Timeout()).snapshot
                assert after.waiting.get(seat) != since
                assert after.table != before.table or after.waiting.keys() != before.waiting.keys()
                _assert_can_go_on(game, before, after)

    @pytest.mark.parametrize("action", [Resign(), Forfeit()], ids=repr)
    def test_any_seat_can_leave_in_any_phase(
        self, game: AnyGame, positions: Positions, action: Action
    ) -> None:
        for playout, before in positions:
            for seat in before.playing:
                after = playout.apply(before, seat, action).snapshot
                assert seat not in after.waiting
                if len(after.playing) == 1:
                    assert after.ranks
                    assert after.ranks[after.playing[0]] == 1
                _assert_can_go_on(game, before, after)

    def test_an_aborted_match_keeps_its_view_and_takes_no_more_moves(
        self, game: AnyGame, positions: Positions
    ) -> None:
        for playout, before in positions:
            after = playout.apply(before, None, Abort()).snapshot
            assert (after.waiting, after.ranks) == ({}, None)
            assert runner.view(game, after, 0) == runner.view(game, before, 0)
            with pytest.raises(IllegalAction):
                playout.apply(after, 0, Resign())

    def test_a_match_can_be_decided_by_its_score_at_any_point(
        self, game: AnyGame, positions: Positions
    ) -> None:
        for playout, before in positions:
            after = playout.apply(before, None, DecideByScore()).snapshot
            assert after.ranks
            for viewer in (None, *range(after.seat_count)):
                runner.view(game, after, viewer)

    def test_redealing_keeps_the_pieces_and_moves_some(
        self, game: AnyGame, positions: Positions
    ) -> None:
        moved = False
        for _, snapshot in positions:
            twin = leaks.redealt(game, snapshot, None, random.Random(snapshot.version))
            assert Counter(game.pieces(twin.table)) == Counter(game.pieces(snapshot.table))
            moved |= twin != snapshot
        assert moved or not any(
            set(audiences(kind).values()) - {Audience.EVERYONE} for kind in game.event_types
        )

    def test_secrets_change_no_view_legal_action_or_refusal(self, playouts: list[Playout]) -> None:
        for playout in playouts:
            leaks.check_tables(playout, random.Random(0))
            leaks.check_frames(playout, random.Random(0))

    def test_secrets_change_no_log_entry(self, playouts: list[Playout]) -> None:
        for playout in playouts:
            leaks.check_deal(playout)
            leaks.check_moves(playout, random.Random(0))
            leaks.check_secret_choices(playout)

    def test_default_orders_ask_and_a_bot_plays_legally_from_its_view(
        self, game: AnyGame, positions: Positions
    ) -> None:
        default_orders = read(game.orders_type, {})
        for _, snapshot in positions:
            for seat in snapshot.waiting:
                assert automation.by_orders(game, snapshot, seat, default_orders) is None
                twin = leaks.redealt(game, snapshot, seat, random.Random(0))
                best = automation.best_actions(game, snapshot, seat)
                assert set(best) <= set(runner.legal_actions(game, snapshot, seat))
                assert automation.best_actions(game, twin, seat) == best

    def test_actions_that_are_legal_together_share_a_question(
        self, game: AnyGame, positions: Positions
    ) -> None:
        grouped = [kind for group in game.same_question for kind in group]
        assert len(set(grouped)) == len(grouped), "an action type is in two groups"
        assert set(grouped) <= set(game.action_types), "a group has an unknown action type"
        for _, snapshot in positions:
            for seat in snapshot.waiting:
                legal = set(map(type, runner.legal_actions(game, snapshot, seat)))
                for group in map(set, game.same_question):
                    assert legal <= group or not legal & group, "a group lacks an action type"

    def test_an_easy_bot_plays_legally_from_its_view(
        self, game: AnyGame, positions: Positions
    ) -> None:
        for _, snapshot in positions:
            for seat in snapshot.waiting:
                choices = automation.easy_choices(game, snapshot, seat)
                assert choices, "an easy bot has no choice"
                legal = runner.legal_actions(game, snapshot, seat)
                assert set(choices) <= set(legal), "an easy bot's choice is illegal"
                twin = leaks.redealt(game, snapshot, seat, random.Random(0))
                assert automation.easy_choices(game, twin, seat) == choices, "an easy bot leaks"

    def test_scores_hide_nothing_and_agree_with_the_ranks(self, playouts: list[Playout]) -> None:
        for playout in playouts:
            scores.check(playout, random.Random(0))

    def test_a_seat_can_plan_its_legal_actions_and_a_plan_tells_it_no_secret(
        self, game: AnyGame, playouts: list[Playout]
    ) -> None:
        for playout in playouts:
            leaks.check_plans(playout, random.Random(0))
            for snapshot in playout.positions(2):
                for seat in snapshot.playing:
                    choices = automation.plan_choices(game, snapshot, seat)
                    assert len(set(choices)) == len(choices)
                    legal = runner.legal_actions(game, snapshot, seat)
                    assert not choices or set(legal) <= set(choices)
                    for action in choices:
                        assert read_one_of(game.action_types, codec.dump(action), at="") == action


@cache
def _playouts(game: AnyGame) -> list[Playout]:
    return [play_out(game, seed) for seed in SEEDS]


def _assert_can_go_on(game: AnyGame, before: Snapshot[Any], after: Snapshot[Any]) -> None:
    assert after.over != bool(after.waiting)
    assert all(runner.legal_actions(game, after, seat) for seat in after.waiting)
    assert Counter(game.pieces(after.table)) == Counter(game.pieces(before.table))
