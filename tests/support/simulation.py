"""Random play of any game, from its types alone."""

import itertools
import random
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from games.engine import runner
from games.engine.chance import Chance
from games.engine.server_actions import Forfeit, Resign, Start, Timeout

SEEDS = range(30)
MAX_MOVES = 5000


class Step(NamedTuple):
    before: Any
    seat: int | None
    action: Any
    events: list
    after: Any


@dataclass
class Playout:
    game: Any
    options: Any
    chance: Chance
    steps: list[Step]

    def apply(self, snapshot, seat, action, chance=None):
        chance = chance or self.chance
        return runner.apply(self.game, snapshot, seat=seat, action=action, chance=chance)

    def positions(self, most):
        """A spread of the live snapshots, with each set of action types on offer among them."""
        live = [step.after for step in self.steps if not step.after.over]
        by_kind = {self._offer(snapshot): snapshot for snapshot in live}
        return [*by_kind.values(), *random.Random(0).sample(live, min(most, len(live)))]

    def _offer(self, snapshot):
        actions = runner.legal_actions(self.game, snapshot, min(snapshot.waiting))
        return frozenset(map(type, actions))


def play_out(game, seed):
    """A whole match. With an odd seed, seats time out and leave too; from 10, options vary."""
    rng = random.Random(seed)
    seat_counts = range(game.min_seats, game.max_seats + 1)
    seat_count = seat_counts[seed // 2 % len(seat_counts)]
    fields = inspect.type_info(game.options_type).fields
    chosen = {field.name: rng.choice(values_of(field.type)) for field in fields if seed >= 10}
    options = msgspec.convert(chosen | {"first_seat": rng.randrange(seat_count)}, game.options_type)
    chance = Chance(rng.randbytes(32))

    outcome = runner.start(game, seat_count=seat_count, options=options, chance=chance)
    playout = Playout(game, options, chance, [Step(None, None, Start(), *_parts(outcome))])
    while not (before := outcome.snapshot).over:
        assert before.version < MAX_MOVES, "random play does not end"
        seat, luck = rng.choice(list(before.waiting)), rng.random() if seed % 2 else 1
        if luck < 0.02:
            seat, action = rng.choice(before.playing), rng.choice([Resign(), Forfeit()])
        elif luck < 0.12:
            action = Timeout()
        else:
            action = rng.choice(runner.legal_actions(game, before, seat))
        outcome = playout.apply(before, seat, action)
        playout.steps.append(Step(before, seat, action, *_parts(outcome)))
    return playout


def _parts(outcome):
    return outcome.events, outcome.snapshot


@cache
def well_formed_actions(game):
    actions = []
    for kind in game.action_types:
        values = [values_of(field.type) for field in inspect.type_info(kind).fields]
        actions += itertools.starmap(kind, itertools.product(*values))
    return actions


def values_of(shape):
    """Every value of a field's type; of a wide range of numbers, the first few."""
    match shape:
        case inspect.Metadata():
            return values_of(shape.type)
        case inspect.UnionType():
            return [value for part in shape.types for value in values_of(part)]
        case inspect.NoneType():
            return [None]
        case inspect.BoolType():
            return [False, True]
        case inspect.LiteralType():
            return list(shape.values)
        case inspect.IntType(ge=int(least), le=int(most)):
            return list(range(least, most + 1)[:9])
    raise TypeError(f"The conformance suite cannot list the values of {shape}. Teach it here.")
