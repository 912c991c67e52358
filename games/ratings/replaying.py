"""Counts a game's matches again, in their recorded order and only in memory."""

from collections.abc import Iterator
from uuid import UUID

from django.db.models import Max, Q, QuerySet

from games.matches.loading import with_rosters
from games.models import Match, OpeningBalance, Rating
from games.models.ratings import BALANCE
from games.ratings import arithmetic, counting


def opening_number(game: str) -> int:
    """Give the last place in a game's order that its opening balances include."""
    return OpeningBalance.objects.filter(game=game).aggregate(last=Max("number"))["last"] or 0


def as_ratings(balances: QuerySet[OpeningBalance]) -> dict[UUID, Rating]:
    rows = balances.values("user_id", "game", *BALANCE).iterator()
    return {row["user_id"]: Rating(**row) for row in rows}


def changes(game: str, *, after: int, until: int) -> Iterator[tuple[Match, bool]]:
    """Yield the match at each of these places in the order, and whether it was voided there."""
    span = (after + 1, until)
    found = Match.objects.filter(Q(rating_number__range=span) | Q(void_number__range=span))
    matches = with_rosters(found.filter(game=game).defer("snapshot"))
    by_number = {n: match for match in matches for n in (match.rating_number, match.void_number)}
    for number in range(after + 1, until + 1):
        if match := by_number.get(number):
            yield match, number == match.void_number


def apply(match: Match, ratings: dict[UUID, Rating], *, is_void: bool) -> None:
    """Count a match or take it back. A player who is not in `ratings` is added as new."""
    for seat in match.roster:
        if seat.user_id not in ratings:
            ratings[seat.user_id] = Rating(user_id=seat.user_id, game=match.game)
    change = counting.take_back if is_void else arithmetic.count
    change(match, [ratings[seat.user_id] for seat in match.roster])
