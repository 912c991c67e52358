"""Looks for leaks by playing twin tables that differ only in what a viewer cannot know.

Two checks make the argument. What a viewer is shown of a table does not depend on its secrets;
and a log entry tells them no more than watching that table would.
"""

import random
from dataclasses import dataclass

import msgspec

from games.engine import codec, runner
from games.engine.chance import Chance
from games.engine.errors import IllegalAction
from games.engine.messages import show_action, show_event
from games.engine.play import evolve
from games.engine.server_actions import Resign, Timeout
from tests.support.simulation import well_formed_actions

encode = msgspec.json.encode


@dataclass(frozen=True)
class OtherLuck(Chance):
    """Deals the same down to some depth of each shuffle from `first`, and otherwise below it."""

    first: int
    depth: int

    def shuffle(self, number, items):
        order = list(super().shuffle(number, items))
        if number >= self.first:
            below = order[self.depth :]
            order[self.depth :] = random.Random(number).sample(below, len(below))
        return tuple(order)


def check_tables(playout, rng):
    """Views, legal actions and refusals."""
    game = playout.game
    for snapshot in playout.positions(3):
        for viewer in _viewers(snapshot):
            twin = _redealt(game, snapshot, viewer, rng)
            assert _view(game, twin, viewer) == _view(game, snapshot, viewer), "a view leaks"
            legal = runner.legal_actions(game, snapshot, viewer)
            assert runner.legal_actions(game, twin, viewer) == legal, "the legal actions leak"
            if legal:
                candidates = well_formed_actions(game)
                for action in rng.sample(candidates, min(40, len(candidates))):
                    refusal = _refusal(playout, snapshot, viewer, action)
                    assert _refusal(playout, twin, viewer, action) == refusal, "a refusal leaks"


def check_frames(playout, rng):
    """The views in mid-move, which a replay shows."""
    game = playout.game
    for step in {tuple(map(type, step.events)): step for step in playout.steps[1:]}.values():
        snapshot = codec.copy_snapshot(game, step.before)
        for event in step.events:
            evolve(snapshot, event)
            for viewer in _viewers(snapshot):
                twin = _redealt(game, snapshot, viewer, rng)
                assert _view(game, twin, viewer) == _view(game, snapshot, viewer), "a frame leaks"


def check_deal(playout):
    game, dealt = playout.game, playout.steps[0]
    seat_count = dealt.after.seat_count
    for first in range(dealt.after.shuffles):
        for depth in range(0, 40, 5):
            luck = OtherLuck(playout.chance.seed, first, depth)
            twin = runner.start(game, seat_count=seat_count, options=playout.options, chance=luck)
            for viewer in _viewers(dealt.after):
                empty = runner.fold(game, [dealt.events[:1]])
                _compare_events(game, viewer, (empty, dealt.events), (empty, twin.events))


def check_moves(playout, rng):
    """Each kind of move that was played, and a timeout and a departure in each phase."""
    game = playout.game
    played = {tuple(map(type, step.events)): step[:3] for step in playout.steps[1:]}
    moves = list(played.values())
    for snapshot in playout.positions(1):
        moves += [(snapshot, seat, Timeout()) for seat in snapshot.waiting]
        moves += [(snapshot, seat, Resign()) for seat in snapshot.playing]

    for before, seat, action in moves:
        events = playout.apply(before, seat, action).events
        for viewer in _viewers(before):
            luck = OtherLuck(playout.chance.seed, before.shuffles, depth=rng.choice([0, 5]))
            for twin in (before, _redealt(game, before, viewer, rng)):
                if not _refusal(playout, twin, seat, action):
                    twin_events = playout.apply(twin, seat, action, luck).events
                    _compare_events(game, viewer, (before, events), (twin, twin_events))


def check_secret_choices(playout):
    """Two choices that lead to different tables, which look the same, are logged the same."""
    game = playout.game
    for before in playout.positions(1):
        seat = min(before.waiting)
        actions = runner.legal_actions(game, before, seat)
        outcomes = [(action, playout.apply(before, seat, action)) for action in actions]
        for viewer in set(_viewers(before)) - {seat}:
            first_seen = {}
            for action, outcome in outcomes:
                look = tuple(view for _, view in _watch(game, viewer, before, outcome.events))
                entry = [show_action(action, actor=seat, viewer=viewer)]
                entry += [show_event(event, viewer=viewer) for event in outcome.events]
                table, other_entry = first_seen.setdefault(look, (outcome.snapshot, entry))
                assert table == outcome.snapshot or entry == other_entry, "a choice leaks"


def _compare_events(game, viewer, ours, twins):
    pairs = zip(_watch(game, viewer, *ours), _watch(game, viewer, *twins), strict=False)
    for (event, view), (twin_event, twin_view) in pairs:
        if view != twin_view or type(event) is not type(twin_event):
            return  # A card has been turned up, and from here the two tables rightly differ.
        shown = encode(show_event(event, viewer=viewer))
        assert encode(show_event(twin_event, viewer=viewer)) == shown, "an event leaks"


def _watch(game, viewer, before, events):
    """Each event, with the view just after it."""
    snapshot = codec.copy_snapshot(game, before)
    for event in events:
        evolve(snapshot, event)
        yield event, _view(game, snapshot, viewer)


def _redealt(game, snapshot, viewer, rng):
    twin = codec.copy_snapshot(game, snapshot)
    game.redeal(twin.table, viewer, rng.shuffle)
    return twin


def _view(game, snapshot, viewer):
    return encode([runner.view(game, snapshot, viewer), snapshot.ranks])


def _viewers(snapshot):
    return [None, *range(snapshot.seat_count)]


def _refusal(playout, snapshot, seat, action):
    try:
        playout.apply(snapshot, seat, action)
    except IllegalAction as refusal:
        return refusal.reason, refusal.detail
    return None
