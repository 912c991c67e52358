"""What every game must do."""

import random
from collections import Counter
from functools import cache, partial
from typing import Any, ClassVar, TypeAlias

import msgspec
import pytest

from games.conformance import leaks, scores, sentences, shapes
from games.conformance.rules import Rule
from games.conformance.simulation import (
    SEEDS,
    SEEDS_FOR_OLDER_RULES,
    Playout,
    check_refusals,
    legal_actions,
    play_out,
    viewers,
)
from games.conformance.values import AnyGame, fields_of, spread, values_of
from games.engine import automation, codec, runner
from games.engine.messages import Action, Audience, audiences
from games.engine.server_actions import Abort, DecideByScore, Forfeit, Resign, Timeout
from games.engine.snapshot import Snapshot

Positions: TypeAlias = list[tuple[Playout, Snapshot[Any]]]


class Conformance:
    """The tests of a game. Name a subclass `Test…` in a test file, and set `under_test`."""

    under_test: ClassVar[AnyGame]
    oldest_rules_version: ClassVar[int] = 1
    """Matches are played under each version from this one. Raise it once none runs under it."""

    @pytest.fixture
    def game(self) -> AnyGame:
        return self.under_test

    @pytest.fixture
    def playouts(self, game: AnyGame) -> list[Playout]:
        return _playouts(game, self.oldest_rules_version)

    @pytest.fixture
    def positions(self, playouts: list[Playout]) -> Positions:
        return [(playout, snapshot) for playout in playouts for snapshot in playout.positions(2)]

    def test_its_types_fit_the_server(self, game: AnyGame, positions: Positions) -> None:
        shapes.check_declarations(game)
        for _, snapshot in positions:
            for seat in snapshot.waiting:
                shapes.check_actions(game, legal_actions(game, snapshot, seat), snapshot)
            for viewer in viewers(snapshot):
                shapes.check_view(game, snapshot, viewer)

    def test_random_play_ends_with_ranks(self, playouts: list[Playout]) -> None:
        for playout in playouts:
            end = playout.steps[-1].after
            left = [departure.seat for departure in end.departures]
            last_places = list(range(end.seat_count, len(end.playing), -1))
            is_fair = (
                end.ranks
                and all(rank == 1 + sum(other < rank for other in end.ranks) for rank in end.ranks)
                and [end.ranks[seat] for seat in left] == last_places
            )
            found = "the ranks are {}, and these seats left: {}"
            Rule.RANKS.require(is_fair, found, end.ranks, left, at=end)

    def test_a_waited_on_seat_always_has_actions(
        self, game: AnyGame, playouts: list[Playout]
    ) -> None:
        for playout in playouts:
            for step in playout.steps:
                for seat in step.after.waiting:
                    _require_no_repeats(legal_actions(game, step.after, seat), step.after)

    def test_listed_actions_are_accepted_and_others_refused(
        self, game: AnyGame, positions: Positions
    ) -> None:
        rng = random.Random(0)
        for playout, snapshot in positions:
            stored = codec.dump(snapshot)
            for seat in snapshot.waiting:
                for action in legal_actions(game, snapshot, seat):
                    playout.play(snapshot, seat, action)
            check_refusals(playout, snapshot, rng)
            found = "`legal_actions` changes it"
            Rule.ONLY_EVENTS_CHANGE.require_same(stored, codec.dump(snapshot), found, at=snapshot)

    def test_a_match_gets_under_way_across_each_options_range(self, game: AnyGame) -> None:
        numbers = partial(spread, rng=random.Random(0))
        for field in fields_of(game.options_type):
            values = [0] if field.name == "first_seat" else values_of(field.type, numbers)
            for seed, value in enumerate(values):
                steps = play_out(game, seed, given={field.encode_name: value}, moves=20).steps
                _require_can_go_on(game, steps[0].after, steps[-1].after)

    def test_pieces_are_conserved(self, game: AnyGame, playouts: list[Playout]) -> None:
        for playout in playouts:
            for step in playout.steps[1:]:
                _require_same_pieces(Rule.PIECES_KEPT, game, step.before, step.after)

    def test_folding_the_stored_log_gives_the_snapshot(
        self, game: AnyGame, playouts: list[Playout]
    ) -> None:
        for playout in playouts:
            stored = [codec.dump(step.events) for step in playout.steps]
            try:
                log = [codec.load_events(game, events, format=codec.FORMAT) for events in stored]
            except msgspec.ValidationError as error:
                raise Rule.STORABLE.broken(f"a move's events cannot be read: {error}") from None
            for length in sorted({1, len(log) // 2 + 1, len(log)}):
                played, folded = playout.steps[length - 1].after, runner.fold(game, log[:length])
                found = "the match as it was played is not what its log gives"
                Rule.ONLY_EVENTS_CHANGE.require_same(played, folded, found, at=played)

    def test_a_timeout_in_any_phase_makes_progress(
        self, game: AnyGame, positions: Positions
    ) -> None:
        for playout, before in positions:
            for seat in before.waiting:
                after = playout.play(before, seat, Timeout()).snapshot
                moved = after.table != before.table or after.waiting.keys() != before.waiting.keys()
                found = "nothing changes when seat {} times out"
                Rule.TIMEOUT_PROGRESSES.require(moved, found, seat, at=before)
                _require_can_go_on(game, before, after)

    @pytest.mark.parametrize("action", [Resign(), Forfeit()], ids=repr)
    def test_any_seat_can_leave_in_any_phase(
        self, game: AnyGame, positions: Positions, action: Action
    ) -> None:
        for playout, before in positions:
            for seat in before.playing:
                after = playout.play(before, seat, action).snapshot
                if len(stayed := set(before.playing) - {seat}) == 1:
                    has_won = after.ranks and after.ranks[stayed.pop()] == 1
                    found = "seat {} leaves, and the ranks are {}"
                    Rule.LAST_SEAT_WINS.require(has_won, found, seat, after.ranks, at=before)
                _require_can_go_on(game, before, after)

    def test_an_aborted_match_keeps_its_view(self, game: AnyGame, positions: Positions) -> None:
        for playout, before in positions:
            after = playout.play(before, None, Abort()).snapshot
            views = runner.view(game, before, 0), runner.view(game, after, 0)
            Rule.VIEW_REPEATS.require_same(*views, "an abort changes seat 0's view", at=before)

    def test_a_match_can_be_decided_by_its_score_at_any_point(
        self, game: AnyGame, positions: Positions
    ) -> None:
        for playout, before in positions:
            after = playout.play(before, None, DecideByScore()).snapshot
            for viewer in viewers(after):
                shapes.check_view(game, after, viewer)

    def test_redealing_keeps_the_pieces_and_moves_some(
        self, game: AnyGame, positions: Positions
    ) -> None:
        moved = False
        for _, snapshot in positions:
            twin = leaks.redealt(game, snapshot, None, random.Random(snapshot.version))
            try:
                codec.copy_snapshot(game, twin)
            except msgspec.ValidationError as error:
                raise Rule.REDEAL_REARRANGES.broken(str(error), snapshot) from None
            _require_same_pieces(Rule.REDEAL_REARRANGES, game, snapshot, twin)
            moved |= twin != snapshot
        secrets = [
            f"{kind.__name__}.{name}"
            for kind in game.event_types
            for name, audience in audiences(kind).items()
            if audience is not Audience.EVERYONE
        ]
        found = "it changes nothing, though these are secret: {}"
        Rule.REDEAL_MOVES.require(moved or not secrets, found, ", ".join(secrets))

    def test_secrets_change_no_view_legal_action_or_refusal(self, playouts: list[Playout]) -> None:
        for playout in playouts:
            leaks.check_tables(playout, random.Random(0))
            leaks.check_frames(playout, random.Random(0))

    def test_secrets_change_no_log_entry(self, playouts: list[Playout]) -> None:
        for playout in playouts:
            leaks.check_deal(playout)
            leaks.check_moves(playout, random.Random(0))
            leaks.check_secret_choices(playout)

    def test_sentences_are_whole_and_tell_no_secret(self, playouts: list[Playout]) -> None:
        for playout in playouts:
            sentences.check(playout)

    def test_default_orders_ask_and_a_bot_plays_legally_from_its_view(
        self, game: AnyGame, positions: Positions
    ) -> None:
        default_orders = shapes.defaults(game.orders_type)
        for _, snapshot in positions:
            for seat in snapshot.waiting:
                ordered = automation.by_orders(game, snapshot, seat, default_orders)
                Rule.ORDERS_ASK.require(ordered is None, "they play {}", ordered, at=snapshot)
                twin = leaks.redealt(game, snapshot, seat, random.Random(0))
                leaks.compare_choices(automation.best_actions, game, snapshot, twin, seat)

    def test_actions_that_are_legal_together_share_a_question(
        self, game: AnyGame, positions: Positions
    ) -> None:
        grouped = [kind for group in game.same_question for kind in group]
        for kind in grouped:
            fits = grouped.count(kind) == 1 and kind in game.action_types
            found = "{} is in two groups, or is not in `action_types`"
            Rule.QUESTION_GROUPS.require(fits, found, kind.__name__)
        for _, snapshot in positions:
            for seat in snapshot.waiting:
                legal = set(map(type, legal_actions(game, snapshot, seat)))
                for group in filter(legal.intersection, game.same_question):
                    lacking = sorted(kind.__name__ for kind in legal.difference(group))
                    found = "a group lacks {}"
                    Rule.QUESTION_GROUPS.require(not lacking, found, lacking, at=snapshot)

    def test_an_easy_bot_plays_legally_from_its_view(
        self, game: AnyGame, positions: Positions
    ) -> None:
        for _, snapshot in positions:
            for seat in snapshot.waiting:
                choices = automation.easy_choices(game, snapshot, seat)
                are_legal = choices and set(choices) <= set(legal_actions(game, snapshot, seat))
                found = "seat {} chooses among {}"
                Rule.EASY_BOT_LEGAL.require(are_legal, found, seat, choices, at=snapshot)
                twin = leaks.redealt(game, snapshot, seat, random.Random(0))
                leaks.compare_choices(automation.easy_choices, game, snapshot, twin, seat)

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
                    if choices := automation.plan_choices(game, snapshot, seat):
                        _require_no_repeats(choices, snapshot)
                        lacking = set(runner.legal_actions(game, snapshot, seat)) - set(choices)
                        found = "seat {} cannot plan {}"
                        Rule.PLANS_COVER.require(not lacking, found, seat, lacking, at=snapshot)
                        shapes.check_actions(game, choices, snapshot)


@cache
def _playouts(game: AnyGame, oldest_rules_version: int) -> list[Playout]:
    return [play_out(game, seed) for seed in SEEDS] + [
        play_out(game, seed, rules_version=version)
        for version in range(oldest_rules_version, game.rules_version)
        for seed in SEEDS_FOR_OLDER_RULES
    ]


def _require_can_go_on(game: AnyGame, before: Snapshot[Any], after: Snapshot[Any]) -> None:
    for seat in after.waiting:
        legal_actions(game, after, seat)
    _require_same_pieces(Rule.PIECES_KEPT, game, before, after)


def _require_same_pieces(
    rule: Rule, game: AnyGame, before: Snapshot[Any], after: Snapshot[Any]
) -> None:
    had, has = Counter(game.pieces(before.table)), Counter(game.pieces(after.table))
    if had != has:
        lost, made = list((had - has).elements()), list((has - had).elements())
        raise rule.broken(f"{lost} are lost, and {made} are made", after)


def _require_no_repeats(actions: list[Action], at: Snapshot[Any]) -> None:
    if len(set(actions)) != len(actions):
        [(action, count)] = Counter(actions).most_common(1)
        raise Rule.NO_REPEATS.broken(f"{action} is listed {count} times", at)
