"""Simulates people who open the app once a day, at a waking hour, and choose as `people` says."""

import itertools
import random
import statistics
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Any, NamedTuple

import msgspec

from benchmarks import people
from games.engine import automation, runner
from games.engine.chance import SEED_BYTES, Chance
from games.engine.contract import Game, Options, Orders, Pace
from games.engine.errors import IllegalAction
from games.engine.messages import Action
from games.engine.snapshot import Snapshot
from games.rules import all_games

WAKING_HOURS = (8, 22)
CHOICES_A_TURN = 3


class Habits(NamedTuple):
    """How everybody at a table plays."""

    game: str
    seats: int
    options: Options
    orders: Orders
    planned_turns: int = 0
    has_novice: bool = False
    """Whether one person has no orders and moves at random. Each seat takes its turn at that."""


class Played(NamedTuple):
    """A simulated match. A wait is one for a different person."""

    waits: int
    days: float
    ranks: list[int]
    novice: int | None


def simulate_all(habits: Habits, seeds: range, pool: Executor) -> list[Played]:
    return list(pool.map(partial(simulate, habits), seeds, chunksize=25))


def typical(matches: Sequence[Played]) -> Pace:
    waits = statistics.median_high(match.waits for match in matches)
    return Pace(waits, round(statistics.median(match.days for match in matches)))


def simulate(habits: Habits, seed: int) -> Played:
    game, rng = all_games()[habits.game], random.Random(seed)
    chance = Chance(rng.randbytes(SEED_BYTES))
    state = runner.start(
        game, seat_count=habits.seats, options=habits.options, chance=chance
    ).snapshot
    visits = [_visits(random.Random(f"{seed}/{seat}")) for seat in range(habits.seats)]
    plans: list[list[list[Action]]] = [[] for _ in visits]
    began = now = rng.uniform(*WAKING_HOURS) / 24
    waits, present = 0, None
    novice = seed % habits.seats if habits.has_novice else None
    while state.ranks is None:
        seat = min(state.waiting)
        orders = game.orders_type() if seat == novice else habits.orders
        if not (action := _automatic(game, state, seat, plans[seat], orders, chance)):
            if seat != present:
                if present is not None:
                    plans[present] = _plan(game, state, present, habits.planned_turns, rng)
                waits, present = waits + 1, seat
                now = next(at for at in visits[seat] if at > now)
            view, legal = runner.view(game, state, seat), runner.legal_actions(game, state, seat)
            action = rng.choice(legal) if seat == novice else people.choose(game, view, legal, rng)
        state = runner.apply(game, state, seat=seat, action=action, chance=chance).snapshot
    return Played(waits, now - began, state.ranks, novice)


def _visits(rng: random.Random) -> Iterator[float]:
    return (day + rng.uniform(*WAKING_HOURS) / 24 for day in itertools.count())


def _automatic(
    game: Game[Any, Any],
    state: Snapshot[Any],
    seat: int,
    plan: list[list[Action]],
    orders: Orders,
    chance: Chance,
) -> Action | None:
    try:
        if plan and (action := automation.by_plan(game, state, seat, plan[0], chance)):
            del plan[0]
            return action
    except IllegalAction:
        plan.clear()
        return None
    return automation.by_orders(game, state, seat, orders)


def _plan(
    game: Game[Any, Any], state: Snapshot[Any], seat: int, turns: int, rng: random.Random
) -> list[list[Action]]:
    """Plan the best choices, as if it were the seat's turn. It works for ANiMaL MaNiacS! alone."""
    if not turns:
        return []
    view = msgspec.structs.replace(runner.view(game, state, seat), turn=seat, borrow=None)
    choices: list[Any] = [
        each for each in automation.plan_choices(game, state, seat) if hasattr(each, "animal")
    ]
    rng.shuffle(choices)
    choices.sort(key=partial(people.merit, game, view), reverse=True)
    plan: list[list[Action]] = []
    while choices and len(plan) < turns:
        plan.append(turn := _varied_choices(choices))
        first: Any = turn[0]
        choices = [c for c in choices if c.card != first.card and c.animal != first.animal]
    return plan


def _varied_choices(best_first: Sequence[Any]) -> list[Action]:
    """Pick a turn's choices. A fallback shares no card or animal if it can, as either may go."""
    turn: list[Any] = []
    for _ in range(min(CHOICES_A_TURN, len(best_first))):
        others = (each for each in best_first if each not in turn)
        turn.append(min(others, key=lambda c: sum(_overlap(c, other) for other in turn)))
    return turn


def _overlap(one: Any, other: Any) -> int:
    return int(one.card == other.card) + int(one.animal == other.animal)
