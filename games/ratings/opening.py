"""Moves the opening balances past matches that are to be deleted, so that no rebuild needs them."""

from collections.abc import Iterable

from django.db import transaction
from django.utils import timezone

from games.models import Match, OpeningBalance
from games.models.ratings import BALANCE
from games.ratings import counting, replaying

CHANGES_A_STEP = 200


def take_in(game: str, matches: Iterable[Match]) -> None:
    """Move the balances a step towards including these matches, and all that came before them."""
    if (number := max(map(_last_number, matches))) > replaying.opening_number(game):
        _advance(game, towards=number)


def includes(match: Match) -> bool:
    """Say whether a rebuild can do without this match."""
    return not match.rating_number or _last_number(match) <= replaying.opening_number(match.game)


def note_deletion(match: Match) -> None:
    """Keep when a match ended, which is its players' `played_at` if later ones are voided."""
    if match.rating_status == "counted":
        players = [seat.user_id for seat in match.roster if seat.mu_after is not None]
        balances = OpeningBalance.objects.filter(game=match.game, user__in=players)
        balances.exclude(deleted_until__gt=match.ended_at).update(deleted_until=match.ended_at)


def _last_number(match: Match) -> int:
    return match.void_number or match.rating_number or 0


@transaction.atomic
def _advance(game: str, *, towards: int) -> None:
    order = counting.lock_order(game, wait=False)
    if not order or (order.rebuilding_until and order.rebuilding_until > timezone.now()):
        return
    done, changes = replaying.opening_number(game), list[tuple[Match, bool]]()
    while done < towards and not changes:  # Only a balance can record how far they have come.
        until = min(done + CHANGES_A_STEP, towards)
        changes, done = list(replaying.changes(game, after=done, until=until)), until
    players = {seat.user_id for match, _ in changes for seat in match.roster}
    ratings = replaying.as_ratings(OpeningBalance.objects.filter(game=game, user__in=players))
    for match, is_void in changes:
        replaying.apply(match, ratings, is_void=is_void)
    balances = {id: {n: getattr(each, n) for n in BALANCE} for id, each in ratings.items()}
    OpeningBalance.objects.bulk_create(
        (OpeningBalance(user_id=id, game=game, number=done, **row) for id, row in balances.items()),
        update_conflicts=True,
        unique_fields=["user", "game"],
        update_fields=["number", *BALANCE],
    )
