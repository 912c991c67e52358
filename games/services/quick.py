"""Quick match: a seat in the oldest public lobby that fits, or else a new lobby."""

from contextlib import suppress

from django.db import transaction
from msgspec import Struct

from accounts.models import User
from games.models import Match, QuickQueue, QuickTicket
from games.selectors import browsing
from games.selectors.loading import with_rosters
from games.services import creation, lobby
from games.services.creation import ClockSettings, NewMatch, SeatCount, Slug
from games.services.locking import locked
from games.services.refusals import MatchNotOpen
from webapi.problems import Forbidden

LOBBIES_TRIED = 20


class QuickMatch(Struct, omit_defaults=True):
    """With no `clock`, any will do, and a new lobby gets the usual one."""

    game: Slug
    seat_count: SeatCount
    clock: ClockSettings | None = None


@transaction.atomic
def find(*, user: User, form: QuickMatch, key: str) -> Match:
    new = NewMatch(form.game, form.seat_count, {}, form.clock or ClockSettings(), "public")
    game = creation.checked_game(new)
    QuickQueue.objects.select_for_update().get_or_create(game=game.slug)

    ticket = QuickTicket.objects.filter(user=user, key=key).first() if key else None
    if earlier := creation.made_with(ticket, form):
        return earlier
    wanted = {"game": game.slug, "seat_count": form.seat_count}
    wanted |= form.clock.columns() if form.clock else {}
    match = _waiting_in(user, wanted) or _join(user, wanted) or creation.open_lobby(user, new)
    if key:
        columns = {"key": key, "request_hash": creation.hash_of(form), "match": match}
        QuickTicket.objects.update_or_create(user=user, defaults=columns)
    return match


def _waiting_in(user: User, wanted: dict[str, object]) -> Match | None:
    own = browsing.public_lobbies().filter(**wanted, id__in=user.seats.values("match"))
    waiting = (match for match in with_rosters(own) if match.free_seats)
    return min(waiting, key=lambda match: match.created_at, default=None)


def _join(user: User, wanted: dict[str, object]) -> Match | None:
    fitting = browsing.lobbies_open_to(viewer=user).filter(**wanted).order_by("created_at", "id")
    for match_id in fitting.values_list("id", flat=True)[:LOBBIES_TRIED]:
        # A lobby may have changed since. Rolling back lets go of its lock, which keeps the order.
        with suppress(Forbidden, MatchNotOpen), locked(match_id) as match:
            lobby.take_seat(match, user, apart_from=match.people)
            return match
    return None
