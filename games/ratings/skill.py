"""The rating model. A match is a duel between each two of its players, and each gets the mean.

So a worse place never gains more than a better one among equals, and a win among six is worth a
win among two. It imports nothing of Django's, so that the benchmark can run it.
"""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from openskill.models import BradleyTerryFull

_MODEL = BradleyTerryFull()


class Skill(NamedTuple):
    """An estimate of a player's strength, and how unsure it is."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma


def after_match(
    skills: Sequence[Skill],
    ranks: Sequence[int],
    *,
    may_gain: Callable[[int, int], bool] = lambda seat, opponent: True,
) -> list[Skill]:
    """Return each seat's new skill. A duel that it may not gain from can still cost it."""

    def duel(seat: int, opponent: int) -> Skill:
        teams = [[_MODEL.rating(*skills[each])] for each in (seat, opponent)]
        [new], _ = _MODEL.rate(teams, ranks=[ranks[seat], ranks[opponent]])
        is_refused = new.mu > skills[seat].mu and not may_gain(seat, opponent)
        return skills[seat] if is_refused else Skill(new.mu, new.sigma)

    seats = range(len(skills))
    duels = ([duel(seat, other) for other in seats if other != seat] for seat in seats)
    return [Skill(fmean(d.mu for d in own), fmean(d.sigma for d in own)) for own in duels]
