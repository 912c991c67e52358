"""Looks for leaks by playing twin tables that differ only in what a viewer cannot know.

Two checks make the argument. What a viewer is shown of a table does not depend on its secrets;
and a log entry tells them no more than watching that table would.
"""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

import msgspec

from games.conformance.rules import Rule
from games.conformance.simulation import Playout, refusal, viewers, who
from games.conformance.values import AnyGame, actions_to_try
from games.engine import automation, codec, runner
from games.engine.chance import Chance
from games.engine.errors import IllegalAction
from games.engine.messages import Action, Event, Viewer, show_action, show_event
from games.engine.play import evolve
from games.engine.server_actions import Resign, Timeout
from games.engine.snapshot import Snapshot

T = TypeVar("T")
Seen: TypeAlias = tuple[Event[Any], bytes]

AFTER_REDEAL = "what {} gets changes when `redeal` changes the secrets"

encode, decode = msgspec.json.encode, msgspec.json.decode


@dataclass(frozen=True)
class OtherLuck(Chance):
    """A twin's chance. From shuffle or roll `first` on, it is the same only down to `depth`."""

    first: int
    depth: int

    def shuffle(self, number: int, items: Sequence[T]) -> tuple[T, ...]:
        order = list(super().shuffle(number, items))
        if number >= self.first:
            below = order[self.depth :]
            order[self.depth :] = random.Random(number).sample(below, len(below))
        return tuple(order)

    def roll(self, number: int, count: int, sides: int) -> tuple[int, ...]:
        dice = super().roll(number, count, sides)
        if number < self.first:
            return dice
        return (*dice[: self.depth], *(die % sides + 1 for die in dice[self.depth :]))


def check_tables(playout: Playout, rng: random.Random) -> None:
    """Check that views, legal actions and refusals do not depend on secrets."""
    game = playout.game
    for snapshot in playout.positions(3):
        for viewer in viewers(snapshot):
            twin = redealt(game, snapshot, viewer, rng)
            _compare_views(game, snapshot, twin, viewer)
            legal = runner.legal_actions(game, snapshot, viewer)
            twins = runner.legal_actions(game, twin, viewer)
            Rule.ACTIONS_SECRET.require_same(legal, twins, AFTER_REDEAL, who(viewer), at=snapshot)
            if legal and viewer is not None:
                candidates = actions_to_try(game, legal, rng)
                for action in rng.sample(candidates, min(40, len(candidates))):
                    Rule.REFUSAL_SECRET.require_same(
                        refusal(playout, snapshot, viewer, action),
                        refusal(playout, twin, viewer, action),
                        "the answer to {} by seat {} changes when `redeal` changes the secrets",
                        action,
                        viewer,
                        at=snapshot,
                    )


def check_plans(playout: Playout, rng: random.Random) -> None:
    """Check that secrets change neither what a seat may plan, nor what becomes of its plan."""
    game = playout.game

    def outcome(snapshot: Snapshot[Any], seat: int, turn: Sequence[Action]) -> object:
        try:
            return automation.by_plan(game, snapshot, seat, turn, playout.chance)
        except IllegalAction as error:
            return error.reason, error.detail

    for snapshot in playout.positions(2):
        for seat in snapshot.playing:
            twin = redealt(game, snapshot, seat, rng)
            compare_choices(automation.plan_choices, game, snapshot, twin, seat)
            if legal := runner.legal_actions(game, snapshot, seat):
                candidates = actions_to_try(game, legal, rng)
                for turn in (rng.choices(candidates, k=3) for _ in range(10)):
                    Rule.REFUSAL_SECRET.require_same(
                        outcome(snapshot, seat, turn),
                        outcome(twin, seat, turn),
                        "seat {}'s plan {} ends otherwise when `redeal` changes the secrets",
                        seat,
                        turn,
                        at=snapshot,
                    )


def compare_choices(
    choose: Callable[[AnyGame, Snapshot[Any], int], list[Action]],
    game: AnyGame,
    snapshot: Snapshot[Any],
    twin: Snapshot[Any],
    seat: int,
) -> None:
    """Check that what is chosen from a seat's view is the same at a twin table."""
    _compare_views(game, snapshot, twin, seat)  # If it leaks, the fault is not the chooser's.
    ours, twins = choose(game, snapshot, seat), choose(game, twin, seat)
    Rule.FROM_VIEW_ALONE.require_same(ours, twins, AFTER_REDEAL, who(seat), at=snapshot)


def check_frames(playout: Playout, rng: random.Random) -> None:
    """Check the views in mid-move, which a replay shows."""
    game = playout.game
    for step in playout.each_kind_of_move():
        snapshot = codec.copy_snapshot(game, step.before)
        for event in step.events:
            evolve(snapshot, event)
            for viewer in viewers(snapshot):
                _compare_views(game, snapshot, redealt(game, snapshot, viewer, rng), viewer)


def check_deal(playout: Playout) -> None:
    game, dealt = playout.game, playout.steps[0]
    empty = runner.fold(game, [dealt.events[:1]])
    seen = {each: list(_watch(game, each, empty, dealt.events)) for each in viewers(dealt.after)}
    for first in range(dealt.after.shuffles):
        for depth in range(0, 40, 5):
            luck = OtherLuck(playout.chance.seed, first, depth)
            twin = runner.start(
                game,
                seat_count=dealt.after.seat_count,
                options=playout.options,
                chance=luck,
                rules_version=dealt.after.rules_version,
            )
            for viewer, ours in seen.items():
                _compare_events(viewer, ours, _watch(game, viewer, empty, twin.events), empty)


def check_moves(playout: Playout, rng: random.Random) -> None:
    """Check the log of each kind of move played, and of a timeout and a departure in each phase."""
    game = playout.game
    moves = [step[:3] for step in playout.each_kind_of_move()]
    for snapshot in playout.positions(1):
        moves += [(snapshot, seat, Timeout()) for seat in snapshot.waiting]
        moves += [(snapshot, seat, Resign()) for seat in snapshot.playing]

    for before, seat, action in moves:
        events = playout.play(before, seat, action).events
        for viewer in viewers(before):
            luck = OtherLuck(playout.chance.seed, before.shuffles, depth=rng.choice([0, 5]))
            for twin in (before, redealt(game, before, viewer, rng)):
                try:
                    twin_events = playout.apply(twin, seat, action, luck).events
                except IllegalAction:
                    continue
                if twin_events != events:  # The same events make the same log entry.
                    ours = _watch(game, viewer, before, events)
                    _compare_events(viewer, ours, _watch(game, viewer, twin, twin_events), before)


def check_secret_choices(playout: Playout) -> None:
    """Check that two choices are logged alike if their tables differ but look the same."""
    game = playout.game
    for before in playout.positions(1):
        seat = min(before.waiting)
        actions = runner.legal_actions(game, before, seat)
        outcomes = [(action, playout.play(before, seat, action)) for action in actions]
        for viewer in set(viewers(before)) - {seat}:
            first_seen: dict[object, tuple[object, object]] = {}
            for action, outcome in outcomes:
                look = tuple(view for _, view in _watch(game, viewer, before, outcome.events))
                entry = [show_action(action, actor=seat, viewer=viewer)]
                entry += [show_event(event, viewer=viewer) for event in outcome.events]
                table, other_entry = first_seen.setdefault(look, (outcome.snapshot, entry))
                if table != outcome.snapshot:
                    found = "{} can tell two of seat {}'s choices apart by the log alone"
                    Rule.LOG_SECRET.require_same(
                        entry, other_entry, found, who(viewer), seat, at=before
                    )


def _compare_views(
    game: AnyGame, snapshot: Snapshot[Any], twin: Snapshot[Any], viewer: Viewer
) -> None:
    ours, twins = (encode(runner.view(game, each, viewer)) for each in (snapshot, twin))
    if ours != twins:
        again = encode(runner.view(game, snapshot, viewer))
        found = "two views for {} differ"
        Rule.VIEW_REPEATS.require_same(decode(ours), decode(again), found, who(viewer), at=snapshot)
        Rule.VIEW_SECRET.require_same(
            decode(ours), decode(twins), AFTER_REDEAL, who(viewer), at=snapshot
        )
        found = f"the order of the keys in {who(viewer)}'s view depends on the secrets"
        raise Rule.VIEW_SECRET.broken(found, snapshot)


def _compare_events(
    viewer: Viewer, ours: Iterable[Seen], twins: Iterable[Seen], before: Snapshot[Any]
) -> None:
    for (event, view), (twin_event, twin_view) in zip(ours, twins, strict=False):
        if view != twin_view or type(event) is not type(twin_event):
            return  # A card has been turned up, and from here the two tables rightly differ.
        shown, twins_shown = (show_event(each, viewer=viewer) for each in (event, twin_event))
        if encode(shown) != encode(twins_shown):
            found = f"{who(viewer)} is shown {shown}, or with other secrets {twins_shown}"
            raise Rule.LOG_SECRET.broken(f"{found}, though the view is the same", before)


def _watch(
    game: AnyGame, viewer: Viewer, before: Snapshot[Any], events: Sequence[Event[Any]]
) -> Iterator[Seen]:
    """Yield each event, with the view just after it."""
    snapshot = codec.copy_snapshot(game, before)
    for event in events:
        evolve(snapshot, event)
        yield event, _view(game, snapshot, viewer)


def redealt(
    game: AnyGame, snapshot: Snapshot[Any], viewer: Viewer, rng: random.Random
) -> Snapshot[Any]:
    twin = codec.copy_snapshot(game, snapshot)
    try:
        game.redeal(twin.table, viewer, rng.shuffle)
    except Exception as error:
        raise Rule.REDEAL_REARRANGES.broken(f"it raises {error!r}", snapshot) from error
    return twin


def _view(game: AnyGame, snapshot: Snapshot[Any], viewer: Viewer) -> bytes:
    return encode([runner.view(game, snapshot, viewer), snapshot.ranks])
