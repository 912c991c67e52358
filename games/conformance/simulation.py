"""Random play of any game, from its types alone."""

import random
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec

from games.conformance.values import AnyGame, actions_to_try, fields_of, lowest, values_of
from games.engine import runner
from games.engine.chance import Chance
from games.engine.errors import IllegalAction
from games.engine.messages import Action, Event
from games.engine.server_actions import Forfeit, Resign, Start, Timeout
from games.engine.snapshot import Snapshot

SEEDS = range(30)
MAX_MOVES = 5000


class Step(NamedTuple):
    before: Any
    seat: int | None
    action: Any
    events: list[Event[Any]]
    after: Any


@dataclass
class Playout:
    game: AnyGame
    options: Any
    chance: Chance
    steps: list[Step]

    def apply(
        self,
        snapshot: Snapshot[Any],
        seat: int | None,
        action: Action,
        chance: Chance | None = None,
    ) -> runner.Outcome:
        chance = chance or self.chance
        return runner.apply(self.game, snapshot, seat=seat, action=action, chance=chance)

    def positions(self, most: int) -> list[Snapshot[Any]]:
        """Return a spread of the live snapshots, which covers each set of action types on offer."""
        live = [step.after for step in self.steps if not step.after.over]
        by_kind = {self._offer(snapshot): snapshot for snapshot in live}
        return [*by_kind.values(), *random.Random(0).sample(live, min(most, len(live)))]

    def _offer(self, snapshot: Snapshot[Any]) -> frozenset[type]:
        actions = runner.legal_actions(self.game, snapshot, min(snapshot.waiting))
        return frozenset(map(type, actions))


def play_out(
    game: AnyGame, seed: int, *, given: dict[str, Any] | None = None, moves: int | None = None
) -> Playout:
    """Play a whole match, or its first `moves`. With an odd seed, seats time out and leave too.

    From seed 10, the options that are not `given` vary. Low numbers keep a match short.
    """
    rng = random.Random(seed)
    seat_counts = range(game.min_seats, game.max_seats + 1)
    seat_count = seat_counts[seed // 2 % len(seat_counts)]
    fields = fields_of(game.options_type) if seed >= 10 else ()
    chosen = {field.encode_name: rng.choice(values_of(field.type, lowest)) for field in fields}
    chosen |= {"first_seat": rng.randrange(seat_count)} | (given or {})
    options = msgspec.convert(chosen, game.options_type)
    chance = Chance(rng.randbytes(32))

    outcome = runner.start(game, seat_count=seat_count, options=options, chance=chance)
    deal = Step(None, None, Start(), outcome.events, outcome.snapshot)
    playout = Playout(game, options, chance, [deal])
    while not (before := outcome.snapshot).over and before.version != moves:
        assert before.version < MAX_MOVES, "random play does not end"
        seat, luck = rng.choice(list(before.waiting)), rng.random() if seed % 2 else 1
        action: Action
        if luck < 0.02:
            seat, action = rng.choice(before.playing), rng.choice([Resign(), Forfeit()])
        elif luck < 0.12:
            action = Timeout()
        else:
            action = rng.choice(runner.legal_actions(game, before, seat))
        outcome = playout.apply(before, seat, action)
        playout.steps.append(Step(before, seat, action, outcome.events, outcome.snapshot))
    return playout


def check_refusals(playout: Playout, snapshot: Snapshot[Any], rng: random.Random) -> None:
    for seat in snapshot.waiting:
        legal = runner.legal_actions(playout.game, snapshot, seat)
        for action in set(actions_to_try(playout.game, legal, rng)) - set(legal):
            refused = refusal(playout, snapshot, seat, action)
            assert refused, f"{action} is accepted, and not listed"
            reason, detail = refused
            assert reason.isidentifier()
            names = [f"Player {number}" for number in range(snapshot.seat_count)]
            words = playout.game.tell_refusal(reason, action, names, seat) or detail
            assert words, f"{reason} has no detail, and tell_refusal does not word it"


def refusal(
    playout: Playout, snapshot: Snapshot[Any], seat: int, action: Action
) -> tuple[str, str] | None:
    try:
        playout.apply(snapshot, seat, action)
    except IllegalAction as error:
        return error.reason, error.detail
    return None
