"""Chooses the lobbies in which the server may seat somebody, best first."""

from collections import defaultdict

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from games.lobby import offers, terms
from games.matches.loading import count_of
from games.models import Invitation, Match, QuickQueue, Rating, Seat

LOBBIES_TRIED = 20
NEAR = 100
"""Ratings that differ by less count as equal, and the older lobby wins."""


def lock_queue(game: str) -> None:
    """Wait for the game's turn at pairing. Only its holder may lock two lobbies at once."""
    QuickQueue.objects.select_for_update().get_or_create(game=game)


def candidates(like: Match, people: list[User]) -> list[Match]:
    """List the lobbies on these terms with room for all these people, as the first sees them."""
    seats = Seat.objects.filter(match=OuterRef("id"))
    # A held seat could keep them waiting for somebody who never answers.
    held = Invitation.objects.filter(Invitation.PENDING, match=OuterRef("id"))
    fitting: QuerySet[Match] = terms.lobbies_like(like).filter(
        ~Exists(held),
        ~Exists(seats.filter(user__in=people)),
        seat_count__gte=count_of(seats) + len(people),
    )
    by_age = fitting.order_by("created_at", "id")
    oldest = offers.first_open_to(by_age, viewer=people[0], count=LOBBIES_TRIED)
    return _nearest_first(oldest, people[0], like.game) if like.rated else oldest


def _nearest_first(lobbies: list[Match], user: User, game: str) -> list[Match]:
    """Sort lobbies by how near their hosts' ratings are. Nobody waits for a nearer one."""
    ratings = Rating.objects.filter(
        game=game, user__in=[user.id, *(each.host_id for each in lobbies)]
    )
    values = defaultdict(lambda: Rating().value, ratings.values_list("user", "value"))
    return sorted(lobbies, key=lambda lobby: abs(values[lobby.host_id] - values[user.id]) // NEAR)
