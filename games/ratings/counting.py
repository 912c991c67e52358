"""Counts each finished match once: its number, its seats and its ratings commit together."""

from collections.abc import Iterable

from games.matches.change import LockedMatch
from games.models import Match, Rating, RatingOrder
from games.ratings import arithmetic
from webapi.problems import Forbidden

COLUMNS = ["mu", "sigma", "value", "matches", "played_at", "recent"]


def apply_due(locked: LockedMatch) -> None:
    """Count a finished match, or leave it to the next sweep while its game's order is locked."""
    match = locked.match
    if match.awaits_rating and (order := lock_order(match.game, wait=False)):
        assert match.ended_at
        match.rating_number, match.clock_failures = _next(order), 0
        arithmetic.count(match.roster, ratings := _ratings_of(match), match.ended_at)
        save(ratings)


def void(locked: LockedMatch) -> None:
    match = locked.match
    if match.rating_status != "counted":
        raise Forbidden("The match has not changed any rating, or is voided already.")
    order = lock_order(match.game, wait=True)
    assert order
    match.void_number = _next(order)
    arithmetic.take_back(match.roster, ratings := _ratings_of(match))
    save(ratings)


def lock_order(game: str, *, wait: bool) -> RatingOrder | None:
    RatingOrder.objects.get_or_create(game=game)
    return RatingOrder.objects.select_for_update(skip_locked=not wait).filter(game=game).first()


def save(ratings: Iterable[Rating]) -> None:
    Rating.objects.bulk_create(
        ratings,
        batch_size=1000,
        update_conflicts=True,
        unique_fields=["user", "game"],
        update_fields=COLUMNS,
    )


def _next(order: RatingOrder) -> int:
    order.last += 1
    order.save()
    return order.last


def _ratings_of(match: Match) -> list[Rating]:
    """Return each seat's rating. They have no id, since they are saved by user and game."""
    ids = [seat.user_id for seat in match.roster]
    stored = Rating.objects.filter(user__in=ids, game=match.game).values("user_id", *COLUMNS)
    found = {row["user_id"]: row for row in stored}
    return [Rating(game=match.game, **found.get(id, {"user_id": id})) for id in ids]
