"""Counts each finished match once: its number, its seats and its ratings commit together."""

from collections.abc import Iterable, Sequence

from django.db.models import Count, Max, Q

from games.matches.change import LockedMatch
from games.models import Match, Move, OpeningBalance, Rating, RatingOrder, Seat
from games.models.ratings import BALANCE
from games.ratings import arithmetic, leaderboards
from webapi.problems import Forbidden

ENOUGH_MOVES = 20
"""Whoever made this many has really played, even if they then left or missed a turn."""


def apply_due(locked: LockedMatch) -> None:
    """Count a finished match, or leave it to the next sweep while its game's order is locked."""
    match = locked.match
    if match.awaits_rating and (order := lock_order(match.game, wait=False)):
        match.rating_number, match.clock_failures = _next(order), 0
        _note_who_really_played(match)
        arithmetic.count(match, ratings := _ratings_of(match))
        save(ratings)


def void(locked: LockedMatch) -> None:
    match = locked.match
    if match.rating_status != "counted":
        raise Forbidden("The match has not changed any rating, or is voided already.")
    order = lock_order(match.game, wait=True)
    assert order
    match.void_number = _next(order)
    take_back(match, ratings := _ratings_of(match))
    save(ratings)
    leaderboards.expire_spread(match.game)


def take_back(match: Match, ratings: Sequence[Rating]) -> None:
    """Undo a voided match in its players' ratings, as they stood at its place in the order."""
    players = [seat.user_id for seat in match.roster]
    others = Seat.objects.filter(
        Q(match__void_number=None) | Q(match__void_number__gt=match.void_number),
        user__in=players,
        mu_after__isnull=False,
        match__game=match.game,
        match__rating_number__lt=match.void_number,
    ).exclude(match=match)
    last_played = dict(others.values_list("user").annotate(Max("match__ended_at")))
    # Read second: a match that is deleted in between is then seen twice, rather than missed.
    balances = OpeningBalance.objects.filter(user__in=players, game=match.game)
    for user_id, at in balances.values_list("user", "deleted_until"):
        if at:
            last_played[user_id] = max(at, last_played.get(user_id, at))
    for seat, rating in zip(match.roster, ratings, strict=True):
        arithmetic.take_back(match, seat, rating, played_at=last_played.get(seat.user_id))


def lock_order(game: str, *, wait: bool) -> RatingOrder | None:
    RatingOrder.objects.get_or_create(game=game)
    return RatingOrder.objects.select_for_update(skip_locked=not wait).filter(game=game).first()


def save(ratings: Iterable[Rating]) -> None:
    Rating.objects.bulk_create(
        ratings,
        batch_size=1000,
        update_conflicts=True,
        unique_fields=["user", "game"],
        update_fields=BALANCE,
    )


def _next(order: RatingOrder) -> int:
    order.last += 1
    order.save()
    return order.last


def _note_who_really_played(match: Match) -> None:
    """Mark the seats that made enough moves, or stayed to the end and never missed a turn."""
    # Standing orders take no effort, so their moves are left out.
    chosen = Q(by__in=[Move.By.PLAYER, Move.By.PLAN]) & ~Q(action__type="resign")
    rows = match.moves.values_list("seat").annotate(
        made=Count("number", filter=chosen),
        missed=Count("number", filter=Q(action__type="timeout")),
    )
    counts = {number: (made, missed) for number, made, missed in rows}
    for seat in match.roster:
        made, missed = counts.get(seat.number, (0, 0))
        has_left = seat.status in (Seat.Status.RESIGNED, Seat.Status.FORFEITED)
        seat.really_played = made >= ENOUGH_MOVES or not (has_left or missed)


def _ratings_of(match: Match) -> list[Rating]:
    """Return each seat's rating. They have no id, since they are saved by user and game."""
    ids = [seat.user_id for seat in match.roster]
    stored = Rating.objects.filter(user__in=ids, game=match.game).values("user_id", *BALANCE)
    found = {row["user_id"]: row for row in stored}
    return [Rating(game=match.game, **found.get(id, {"user_id": id})) for id in ids]
