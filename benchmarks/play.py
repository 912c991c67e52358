"""Simulates seeded matches with default options, to measure standing orders and the bots.

The figures are counts, so they are the same on any machine. Exits 1 if one misses its target.
"""

import argparse
import random
import statistics
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import groupby
from typing import Any

import msgspec

from games.engine import automation, runner
from games.engine.chance import SEED_BYTES, Chance
from games.engine.messages import Action
from games.engine.snapshot import Snapshot
from games.rules import all_games

MONKEYS, MANIACS = "too-many-monkeys", "animal-maniacs"
ALWAYS = {"draw": "always", "swap_wild": "always"}
MOST_WAITS = {2: 6, 6: 75}
LEAST_WINS = {MONKEYS: 0.6, MANIACS: 0.8}

Policy = Callable[[Snapshot[Any], int], Action]


def play(slug: str, seats: int, rng: random.Random, policy: Policy) -> Snapshot[Any]:
    game, chance = all_games()[slug], Chance(rng.randbytes(SEED_BYTES))
    state = runner.start(
        game, seat_count=seats, options=game.options_type(), chance=chance
    ).snapshot
    while not state.over:
        seat = min(state.waiting)
        action = policy(state, seat)
        state = runner.apply(game, state, seat=seat, action=action, chance=chance).snapshot
    return state


def waits(seats: int, given: dict[str, str], seed: int) -> int:
    """How often a match waits for a different person. People choose as the bot would."""
    game, rng = all_games()[MONKEYS], random.Random(seed)
    orders = msgspec.convert(given, game.orders_type)
    asked = []

    def policy(state: Snapshot[Any], seat: int) -> Action:
        if action := automation.by_orders(game, state, seat, orders):
            return action
        asked.append(seat)
        return automation.by_bot(game, state, seat, rng.choice)

    play(MONKEYS, seats, rng, policy)
    return len(list(groupby(asked)))


def bot_wins(slug: str, seed: int) -> bool:
    """Against uniformly random play, going first in every other match. A tie is no win."""
    game, rng, bot = all_games()[slug], random.Random(seed), seed % 2

    def policy(state: Snapshot[Any], seat: int) -> Action:
        if seat == bot:
            return automation.by_bot(game, state, seat, rng.choice)
        return rng.choice(runner.legal_actions(game, state, seat))

    ranks = play(slug, 2, rng, policy).ranks
    return ranks is not None and ranks[bot] < ranks[1 - bot]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000, help="for each figure")
    seeds = range(parser.parse_args().matches)
    missed = False

    with ProcessPoolExecutor() as pool:
        for seats, most in MOST_WAITS.items():
            without, ordered = (
                statistics.median(pool.map(partial(waits, seats, given), seeds, chunksize=25))
                for given in ({}, ALWAYS)
            )
            print(f"{seats} seats: {without:g} waits, {ordered:g} with orders (at most {most})")
            missed |= ordered > most
        for slug, least in LEAST_WINS.items():
            share = statistics.mean(pool.map(partial(bot_wins, slug), seeds, chunksize=25))
            print(f"{slug}: the bot wins {share:.1%} (at least {least:.0%})")
            missed |= share < least
    return missed


if __name__ == "__main__":
    sys.exit(main())
