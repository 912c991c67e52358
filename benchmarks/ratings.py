"""How well ratings order a population of stronger and weaker bots, after how many matches.

The figures are counts, so they are the same on any machine. Exits 1 if a game's
`provisional_matches` is not the one that they call for.
"""

import itertools
import random
import statistics
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from benchmarks.play import play_out
from games.ratings.skill import Skill, after_match
from games.rules import all_games

PLAYERS, POPULATIONS = 48, 8
STOPS = (5, 10, 20, 30, 40, 60, 100)
SETTLED = 0.75
"""The share of its eventual gain over a coin toss at which a rating counts as settled."""


def main() -> int:
    misses = []
    with ProcessPoolExecutor() as pool:
        for (slug, game), seats in itertools.product(all_games().items(), (2, 4)):
            runs = pool.map(partial(_population, slug, seats), range(POPULATIONS))
            shares = dict(zip(STOPS, map(statistics.mean, zip(*runs, strict=True)), strict=True))
            print(f"{slug}, {seats} seats:", *(f"{n}: {share:.0%}" for n, share in shares.items()))
            enough = 0.5 + SETTLED * (shares[STOPS[-1]] - 0.5)
            needed = next(n for n, share in shares.items() if share >= enough)
            if seats == 2 and needed != game.provisional_matches:
                misses.append(f"{slug} should have provisional_matches = {needed}.")
    print(*misses, sep="\n", file=sys.stderr)
    return bool(misses)


def _population(slug: str, seats: int, seed: int) -> list[float]:
    """Return, for each stop, the share of pairs of players whose ratings are in the right order."""
    rng = random.Random(seed)
    ratings, found = [Skill()] * PLAYERS, []
    for played in range(1, STOPS[-1] + 1):
        order = rng.sample(range(PLAYERS), PLAYERS)
        for table in (order[start : start + seats] for start in range(0, PLAYERS, seats)):
            ranks = _play(slug, [player / (PLAYERS - 1) for player in table], rng)
            after = after_match([ratings[player] for player in table], ranks)
            for player, rating in zip(table, after, strict=True):
                ratings[player] = rating
        if played in STOPS:
            pairs = itertools.combinations(ratings, 2)
            found.append(statistics.mean(weaker.mu < stronger.mu for weaker, stronger in pairs))
    return found


def _play(slug: str, skills: list[float], rng: random.Random) -> list[int]:
    """Play a match for its ranks. A skill is how often one plays as the bot, not at random."""
    return list(play_out(slug, len(skills), lambda seat: rng.random() < skills[seat], rng))


if __name__ == "__main__":
    sys.exit(main())
