"""How often each level of bot beats one opponent who plays at random."""

import math
import random
import statistics
from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial

from games.engine import automation, runner
from games.engine.chance import SEED_BYTES, Chance
from games.rules import all_games

MONKEYS, MANIACS = "too-many-monkeys", "animal-maniacs"
BOTS = {"normal": automation.by_bot, "easy": automation.by_easy_bot}
TARGETS = {
    (MONKEYS, "normal"): (0.6, 1.0),
    (MANIACS, "normal"): (0.8, 1.0),
    (MONKEYS, "easy"): (0.35, 0.55),
    (MANIACS, "easy"): (0.35, 0.55),
}
"""The least and the most that a bot should win."""


def misses(seeds: range, pool: Executor) -> Iterator[str]:
    """Print each bot's share of wins with its 95% interval, and yield those that are off target."""
    for (slug, level), (least, most) in TARGETS.items():
        share = statistics.mean(pool.map(partial(wins, slug, level), seeds, chunksize=25))
        margin = 1.96 * math.sqrt(share * (1 - share) / len(seeds))
        print(line := f"{slug}: the {level} bot wins {share:.1%} ± {margin:.1%}", flush=True)
        if not least <= share <= most:
            yield f"{line}. The target is {least:.0%} to {most:.0%}."


def wins(slug: str, level: str, seed: int) -> bool:
    """Whether the bot beats uniformly random play. It starts every other match; a tie is no win."""
    game, rng, bot = all_games()[slug], random.Random(seed), seed % 2
    chance = Chance(rng.randbytes(SEED_BYTES))
    state = runner.start(game, seat_count=2, options=game.options_type(), chance=chance).snapshot
    while state.ranks is None:
        if (seat := min(state.waiting)) == bot:
            action = BOTS[level](game, state, seat, rng.choice)
        else:
            action = rng.choice(runner.legal_actions(game, state, seat))
        state = runner.apply(game, state, seat=seat, action=action, chance=chance).snapshot
    return state.ranks[bot] < state.ranks[1 - bot]
