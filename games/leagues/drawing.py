"""The draw: who is in which group, and who moves first. It reads no database."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import TypeVar

T = TypeVar("T")

LARGEST_GROUP = 8


def groups(ranked: Sequence[T], may_meet: Callable[[T, T], bool]) -> list[list[T]]:
    """Cut entrants, the strongest first, into groups whose sizes differ by one at most.

    Somebody who may not meet all of their group changes places with the nearest who helps.
    """
    count = math.ceil(len(ranked) / LARGEST_GROUP)
    order, places = list(ranked), range(len(ranked))
    group_at = [place * count // len(order) for place in places]
    places_in = [[place for place in places if group_at[place] == n] for n in range(count)]

    def clashes(entrant: T, *, at: int) -> int:
        return sum(not may_meet(entrant, order[p]) for p in places_in[group_at[at]] if p != at)

    def is_better_swapped(here: int, there: int) -> bool:
        now = clashes(order[here], at=here) + clashes(order[there], at=there)
        return clashes(order[here], at=there) + clashes(order[there], at=here) < now

    for here in (place for place in places if clashes(order[place], at=place)):
        others = (place for place in places if group_at[place] != group_at[here])
        for there in sorted(others, key=lambda place: abs(place - here)):
            if is_better_swapped(here, there):
                order[here], order[there] = order[there], order[here]
                break
    return [[order[place] for place in group] for group in places_in]


def pairs(group: Sequence[T]) -> Iterator[tuple[T, T]]:
    """Yield each two of a group in their order of play, so that each is first in half of theirs."""
    for (i, one), (j, other) in combinations(enumerate(group), 2):
        yield (one, other) if (i + j) % 2 else (other, one)
