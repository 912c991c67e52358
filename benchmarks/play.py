"""Simulates seeded matches, to measure orders, plans, presets and the bots.

The figures are counts, so they are the same on any machine. Exits 1 if one misses its target, or
if a preset's pace is not the one that its game states.
"""

import argparse
import random
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor

import msgspec

from benchmarks import bots, presets
from benchmarks.pace import Habits, simulate_all, typical
from games.engine import automation, runner
from games.engine.chance import SEED_BYTES, Chance
from games.rules import all_games

MONKEYS, MANIACS = "too-many-monkeys", "animal-maniacs"

_ALWAYS = {"draw": "always", "swap_wild": "always"}
_ALL_BUT_ONE = _ALWAYS | {"place_wild": "auto", "rummage": "auto", "give_skip": "leader"}
_DEFEND = {"defend": "highest"}
# A game, how it is played, the orders, the planned turns, and the most waits by seat count.
CASES: list[tuple[str, str, dict[str, str], int, dict[int, int | None]]] = [
    (MONKEYS, "no orders", {}, 0, {2: None, 6: None}),
    (MONKEYS, "orders to draw and swap", _ALWAYS, 0, {2: 6, 6: 75}),
    (MONKEYS, "asked only for Do Not Disturb", _ALL_BUT_ONE, 0, {2: None, 6: 14}),
    (MANIACS, "no orders", {}, 0, {2: None, 3: None}),
    (MANIACS, "orders to defend", _DEFEND, 0, {2: None, 3: None}),
    (MANIACS, "and one planned turn", _DEFEND, 1, {2: 33, 3: 26}),
    (MANIACS, "and three planned turns", _DEFEND, 3, {2: None, 3: None}),
]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000, help="for each figure but a preset's")
    seeds = range(parser.parse_args().matches)
    with ProcessPoolExecutor() as pool:
        misses = [*_cases(seeds, pool), *_short_with_a_plan(seeds, pool)]
        misses += [*_presets(pool), *bots.misses(range(4 * len(seeds)), pool)]
    print(*misses, sep="\n", file=sys.stderr)
    return bool(misses)


def _cases(seeds: range, pool: Executor) -> Iterator[str]:
    for slug, how, given, planned_turns, targets in CASES:
        game = all_games()[slug]
        orders = msgspec.convert(given, game.orders_type)
        for seats, most in targets.items():
            habits = Habits(slug, seats, game.options_type(), orders, planned_turns)
            waits, days = typical(simulate_all(habits, seeds, pool))
            print(line := f"{slug}, {seats} seats, {how}: {waits} waits, {days} days", flush=True)
            if most and waits > most:
                yield f"{line}. The target is {most} waits."


def _short_with_a_plan(seeds: range, pool: Executor) -> Iterator[str]:
    """Check that a plan brings the short ANiMaL MaNiacS! under the week that its options cannot."""
    [short] = [preset for preset in all_games()[MANIACS].presets if preset.slug == "short"]
    for seats in (3, 4):
        habits = Habits(MANIACS, seats, short.options, short.orders, planned_turns=1)
        days = typical(simulate_all(habits, seeds, pool)).days
        print(line := f"{MANIACS}, short, {seats} seats, one planned turn: {days} days", flush=True)
        if days > 7:
            yield f"{line}. The target is a week."


def _presets(pool: Executor) -> Iterator[str]:
    for game in all_games().values():
        for preset in game.presets:
            for seats in range(game.min_seats, game.max_seats + 1):
                yield from presets.check(game, preset, seats, pool)


def play_out(slug: str, seats: int, as_bot: Callable[[int], bool], rng: random.Random) -> list[int]:
    """Play a match and return its ranks. A move is the bot's if `as_bot(seat)`, or else random."""
    game, chance = all_games()[slug], Chance(rng.randbytes(SEED_BYTES))
    options = game.options_type()
    state = runner.start(game, seat_count=seats, options=options, chance=chance).snapshot
    while state.ranks is None:
        if as_bot(seat := min(state.waiting)):
            action = automation.by_bot(game, state, seat, rng.choice)
        else:
            action = rng.choice(runner.legal_actions(game, state, seat))
        state = runner.apply(game, state, seat=seat, action=action, chance=chance).snapshot
    return state.ranks


if __name__ == "__main__":
    sys.exit(main())
