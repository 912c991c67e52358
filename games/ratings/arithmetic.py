"""What one match does to its players' ratings. It reads no clock and no database."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from openskill.models import PlackettLuce

from games.models import Rating, Seat
from games.models.ratings import rating_value

MATCHES_A_DAY = 3
"""After this many with one opponent, a player gains nothing in a match with them."""
DAY = timedelta(days=1)

MODEL = PlackettLuce()


def count(seats: Sequence[Seat], ratings: Sequence[Rating], ended_at: datetime) -> None:
    """Change each rating, and note the change on its seat."""
    before = [[MODEL.rating(rating.mu, rating.sigma)] for rating in ratings]
    after = MODEL.rate(before, ranks=[float(seat.rank or 0) for seat in seats])
    opponents = [[s.user_id.hex for s in seats if s is not seat] for seat in seats]
    limited = [_is_limited(*each, ended_at) for each in zip(ratings, opponents, strict=True)]
    for index, (seat, rating, [new]) in enumerate(zip(seats, ratings, after, strict=True)):
        seat.mu_before = seat.mu_after = None
        if all(limited):
            continue
        # Noted for every seat, so that two people reach the limit together.
        meeting = [int(ended_at.timestamp()), opponents[index]]
        rating.recent = [*_in_the_day(rating, ended_at), meeting]
        # A loss to fresh opponents counts, or a friend at the table would be an insurance.
        if limited[index] and new.mu > rating.mu:
            continue
        seat.mu_before, seat.mu_after = rating.mu, new.mu
        rating.mu, rating.sigma, rating.value = new.mu, new.sigma, rating_value(new.mu)
        rating.matches += 1
        rating.played_at = max(ended_at, rating.played_at or ended_at)


def take_back(seats: Sequence[Seat], ratings: Sequence[Rating]) -> None:
    """Undo what a match did to each rating. Later matches stay as they were counted."""
    for seat, rating in zip(seats, ratings, strict=True):
        if seat.mu_before is not None and seat.mu_after is not None:
            rating.mu -= seat.mu_after - seat.mu_before
            rating.value, rating.matches = rating_value(rating.mu), max(rating.matches - 1, 0)


def _is_limited(rating: Rating, opponents: list[str], at: datetime) -> bool:
    met = Counter(id for _, ids in _in_the_day(rating, at) for id in ids)
    return any(met[id] >= MATCHES_A_DAY for id in opponents)


def _in_the_day(rating: Rating, until: datetime) -> list[Any]:
    return [each for each in rating.recent if each[0] > (until - DAY).timestamp()]
