"""Who is on a leaderboard, and in which place. Equal ratings share a place."""

from datetime import timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from accounts.contacts import names
from accounts.models import User
from games.engine.contract import Game
from games.models import Rating, RatingOrder, RatingSpread
from games.rules import all_games

PLAYED_WITHIN = timedelta(days=90)
EXACT_PLACES = 1000
SPREAD_LASTS = timedelta(hours=1)


class Position(NamedTuple):
    """A row, and where it stands. As a cursor, it is the last row of a page."""

    value: int
    user: UUID
    place: int
    row: int

    def __str__(self) -> str:
        return ".".join(map(str, self))


def public(game: Game[Any, Any], *, viewer: User | None) -> QuerySet[Rating]:
    has_not_opted_out = ~Q(user__preferences__has_key="on_leaderboards") | Q(
        user__preferences__on_leaderboards=True
    )
    return Rating.objects.filter(
        has_not_opted_out,
        game=game.slug,
        matches__gte=F("cut_short") + game.provisional_matches,
        played_at__gte=timezone.now() - PLAYED_WITHIN,
        user__is_active=True,
        user__is_guest=False,
    ).exclude(user__in=names.blocked_by(viewer) if viewer else ())


def of_friends(game: Game[Any, Any], *, viewer: User) -> QuerySet[Rating]:
    ids = [viewer.id, *viewer.friendships.values_list("friend", flat=True)]
    return Rating.objects.filter(game=game.slug, user__in=ids, user__is_active=True, matches__gt=0)


def page(
    board: QuerySet[Rating], *, after: Position | None, limit: int
) -> tuple[list[tuple[int, Rating]], Position | None]:
    """Return a page of ratings, each with its place, and where the next page starts."""
    if after:
        board = board.filter(Q(value__lt=after.value) | Q(user__gt=after.user))
        board = board.filter(value__lte=after.value)
    ratings = list(board.select_related("user").order_by("-value", "user_id")[: limit + 1])
    placed, last = [], after
    for rating in ratings[:limit]:
        row = last.row + 1 if last else 1
        place = last.place if last and last.value == rating.value else row
        last = Position(rating.value, rating.user_id, place, row)
        placed.append((place, rating))
    return placed, last if len(ratings) > limit else None


def place_of(rating: Rating, board: QuerySet[Rating], *, is_public: bool) -> tuple[int, bool]:
    """Return a rating's place on a board, and whether that is approximate."""
    spread = RatingSpread.objects.filter(game=rating.game).first() if is_public else None
    about = sum(count for value, count in spread.counts if value > rating.value) if spread else 0
    if about > 2 * EXACT_PLACES:
        return about + 1, True
    above = board.filter(value__gt=rating.value).order_by("-value")[: EXACT_PLACES + 1].count()
    return (above + 1, False) if above <= EXACT_PLACES else (max(above, about) + 1, True)


def expire_spread(game: str) -> None:
    """Have the next sweep recount a game's spread."""
    RatingSpread.objects.filter(game=game).update(at=timezone.now() - SPREAD_LASTS)


def refresh_spreads() -> None:
    """Recount each game's spread once it is stale. That reads every rating of the game."""
    now = timezone.now()
    fresh = RatingSpread.objects.filter(at__gt=now - SPREAD_LASTS).values("game")
    for order in RatingOrder.objects.filter(game__in=all_games()).exclude(game__in=fresh):
        # Noted first, so that no other sweep starts on it too.
        RatingSpread.objects.update_or_create(game=order.game, defaults={"at": now})
        board = public(all_games()[order.game], viewer=None)
        counts = list(board.values_list("value").annotate(Count("id")))
        RatingSpread.objects.filter(game=order.game).update(counts=counts)
