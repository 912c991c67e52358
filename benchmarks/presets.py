"""Checks that a preset states its true pace, and that a short one is quick and still a game."""

import statistics
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from typing import Any, NamedTuple

from benchmarks.pace import Habits, Played, simulate_all, typical
from games.engine.contract import Game, Preset

SEEDS = range(300)
# Nearly half of these run to the last turn and many end within days, so the median is unsteady.
MORE_SEEDS = {("animal-maniacs", "standard", 3): range(1000)}
MOST_SHORT_DAYS = {
    "too-many-monkeys": {2: 7, 3: 7, 4: 7},
    # Its options allow no fewer than five turns each, which is over a week for three or four.
    "animal-maniacs": {2: 7, 3: 9, 4: 12},
}
MOST_SEAT_EDGE = 0.15
"""How far a seat's share of the wins may be above an even share."""
MOST_TIES = 0.15
MOST_NOVICE_WINS = 0.85
"""What part of an even share of the wins a novice may take."""


class Fairness(NamedTuple):
    """Shares of the matches. A shared first place is split among its winners."""

    wins_by_seat: list[float]
    ties: float
    novice_wins: float

    @classmethod
    def of(cls, equals: Sequence[Played], with_novice: Sequence[Played]) -> "Fairness":
        seats = range(len(equals[0].ranks))
        return cls(
            [statistics.fmean(_win(match, seat) for match in equals) for seat in seats],
            statistics.fmean(match.ranks.count(1) > 1 for match in equals),
            statistics.fmean(_win(match, match.novice) for match in with_novice),
        )

    def faults(self) -> Iterator[str]:
        even = 1 / len(self.wins_by_seat)
        if max(self.wins_by_seat) > even + MOST_SEAT_EDGE:
            yield "One seat has a large edge."
        if self.ties > MOST_TIES:
            yield "Too many end in a tie."
        if self.novice_wins > even * MOST_NOVICE_WINS:
            yield "Skill counts for too little."

    def __str__(self) -> str:
        wins = " ".join(f"{share:.0%}" for share in self.wins_by_seat)
        return f"seats win {wins}, ties {self.ties:.0%}, a novice wins {self.novice_wins:.0%}"


def check(game: Game[Any, Any], preset: Preset, seats: int, pool: Executor) -> Iterator[str]:
    """Print a preset's figures for one seat count, and yield each target that it misses."""
    habits = Habits(game.slug, seats, preset.options, preset.orders)
    matches = simulate_all(habits, MORE_SEEDS.get((game.slug, preset.slug, seats), SEEDS), pool)
    pace = typical(matches)
    line, faults = f"{game.slug}, {preset.slug}, {seats} seats: {pace}", []
    if pace != preset.pace.get(seats):
        faults.append(f"The preset says {preset.pace.get(seats)}.")
    if preset.slug == "short" and game.slug in MOST_SHORT_DAYS:
        if (most := MOST_SHORT_DAYS[game.slug].get(seats)) and pace.days > most:
            faults.append(f"The target is {most} days.")
        fairness = Fairness.of(matches, simulate_all(habits._replace(has_novice=True), SEEDS, pool))
        line += f", {fairness}"
        faults += fairness.faults()
    print(line, flush=True)
    yield from (f"{line}. {fault}" for fault in faults)


def _win(match: Played, seat: int | None) -> float:
    winners = [each for each, rank in enumerate(match.ranks) if rank == 1]
    return (seat in winners) / len(winners)
