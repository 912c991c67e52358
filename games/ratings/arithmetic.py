"""What one match does to its players' ratings. It reads no clock and no database."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from games.models import Match, Rating, Seat
from games.models.ratings import BALANCE, rating_value
from games.ratings.skill import Skill, after_match

MATCHES_A_DAY = 3
"""After this many with one opponent, a player gains nothing in a match with them."""
DAY = timedelta(days=1)

HIGH_RATING, NEWCOMER_MATCHES = 1750, 10
"""From this rating, nothing is gained from a leaver who has played out fewer matches than this."""

SEAT_COLUMNS = ["mu_before", "mu_after", "sigma_ratio"]


def count(match: Match, ratings: Sequence[Rating]) -> None:
    """Change each seat's rating, and note the change on the seat."""
    seats, ended_at = match.roster, match.ended_at
    assert ended_at
    for seat in seats:
        seat.mu_before = seat.mu_after = seat.sigma_ratio = None
    meetings = [_meeting(match, seat) for seat in seats]
    limited = [_is_limited(r, ids, ended_at) for r, (_, ids) in zip(ratings, meetings, strict=True)]
    if all(limited) or not match.everybody_moved:
        return
    after = _new_skills(seats, ratings)
    for index, (seat, rating, new) in enumerate(zip(seats, ratings, after, strict=True)):
        # Noted for every seat, so that two people reach the limit together.
        rating.recent = [*_in_the_day(rating, ended_at), meetings[index]]
        # A loss to fresh opponents counts, or a friend at the table would be an insurance.
        if limited[index] and new.mu > rating.mu:
            continue
        seat.mu_before, seat.mu_after = rating.mu, new.mu
        seat.sigma_ratio = new.sigma / rating.sigma
        rating.mu, rating.sigma, rating.value = new.mu, new.sigma, rating_value(new.mu)
        rating.matches += 1
        rating.cut_short += _is_cut_short(match, seat)
        rating.played_at = max(ended_at, rating.played_at or ended_at)


def take_back(match: Match, seat: Seat, rating: Rating, *, played_at: datetime | None) -> None:
    """Undo what a match did to a rating. Later matches stay as they were counted.

    `played_at` is the end of the player's last other match that counts.
    """
    if (meeting := _meeting(match, seat)) in rating.recent:
        rating.recent.remove(meeting)
    if seat.mu_before is None or seat.mu_after is None or seat.sigma_ratio is None:
        return
    if rating.matches <= 1:  # Subtracting would leave rounding errors.
        vars(rating).update({name: getattr(Rating(), name) for name in BALANCE})
        return
    rating.mu = seat.mu_before + (rating.mu - seat.mu_after)
    rating.sigma /= seat.sigma_ratio
    rating.value, rating.played_at = rating_value(rating.mu), played_at
    rating.matches -= 1
    rating.cut_short = max(rating.cut_short - _is_cut_short(match, seat), 0)


def _new_skills(seats: Sequence[Seat], ratings: Sequence[Rating]) -> list[Skill]:
    def may_gain(seat: int, opponent: int) -> bool:
        is_known = ratings[opponent].played_out >= NEWCOMER_MATCHES
        return ratings[seat].value < HIGH_RATING or is_known or seats[opponent].really_played

    skills = [Skill(rating.mu, rating.sigma) for rating in ratings]
    return after_match(skills, [seat.rank or 0 for seat in seats], may_gain=may_gain)


def _is_cut_short(match: Match, seat: Seat) -> bool:
    return not seat.really_played or sum(each.really_played for each in match.roster) < 2


def _meeting(match: Match, seat: Seat) -> list[Any]:
    """Return a match as `Rating.recent` holds it."""
    assert match.ended_at
    opponents = [other.user_id.hex for other in match.roster if other is not seat]
    return [int(match.ended_at.timestamp()), opponents]


def _is_limited(rating: Rating, opponents: list[str], at: datetime) -> bool:
    met = Counter(id for _, ids in _in_the_day(rating, at) for id in ids)
    return any(met[id] >= MATCHES_A_DAY for id in opponents)


def _in_the_day(rating: Rating, until: datetime) -> list[Any]:
    return [each for each in rating.recent if each[0] > (until - DAY).timestamp()]
