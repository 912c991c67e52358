"""Quick match: a seat in the oldest public lobby that fits, or else a new lobby."""

from collections import defaultdict
from contextlib import suppress

from django.db import transaction
from django.utils import timezone
from msgspec import Struct

from accounts.models import User
from games.lobby import browsing, joining, seating
from games.lobby.creation import SeatCount, Slug
from games.lobby.match_settings import ClockSettings, MatchSettings
from games.lobby.starting import Lobby, start
from games.matches.idempotency import Attempt
from games.matches.loading import with_rosters
from games.matches.locking import lock
from games.matches.problems import MatchNotOpen
from games.models import Invitation, Match, QuickQueue, Rating
from webapi.problems import Forbidden, QuotaExceeded

LOBBIES_TRIED = 20
NEAR = 100
"""Ratings that differ by less count as equal, and the older lobby wins."""
SETTINGS = ("game", "seat_count", "options", "rated", *ClockSettings().columns())


class QuickMatch(Struct, omit_defaults=True):
    """With no `clock`, a new lobby gets the usual one, and an unrated match may have any."""

    game: Slug
    seat_count: SeatCount
    clock: ClockSettings | None = None
    rated: bool = False


@transaction.atomic
def find(*, user: User, form: QuickMatch, key: str) -> Match:
    clock = form.clock or ClockSettings()
    new = MatchSettings(
        form.game, form.seat_count, clock=clock, visibility="public", rated=form.rated
    )
    game = new.checked_game()
    QuickQueue.objects.select_for_update().get_or_create(game=game.slug)

    attempt = Attempt(user, "quick", key, form)
    if earlier := attempt.earlier_match():
        return earlier
    wanted = {"game": game.slug, "seat_count": form.seat_count, "rated": form.rated}
    if form.clock or form.rated:  # A stranger's short clock must not cost anybody their rating.
        wanted |= clock.columns()
    if not (match := _move_or_stay(user, wanted) or _join(user, wanted)):
        match, _ = start([user], new, source=Match.Source.QUICK, lobby=Lobby())
    User.objects.lock_active(user.id)
    attempt.earlier_match()  # A twin for another game may have used the key meanwhile.
    attempt.remember(match)
    return match


def _move_or_stay(user: User, wanted: dict[str, object]) -> Match | None:
    """Keep a waiting user where they are, or move them. Beside an absent player, they leave."""
    if not (waiting := _waiting_in(user, wanted)):
        return None
    # Only here are two lobbies locked at once, and the queue's lock lets one request in at a time.
    with lock(waiting.id, by=user) as locked:
        own = locked.match
        if own.is_over or not own.seat_of(user):
            return None
        if own.version:
            return own
        if _is_held_up(user, own):
            seating.unseat(locked, user)
            return None
        if own.people == [user]:
            with suppress(QuotaExceeded):
                if other := _join(user, {name: getattr(own, name) for name in SETTINGS}):
                    seating.unseat(locked, user)
                    own.successor = other
                    return other
        return own


def _is_held_up(user: User, match: Match) -> bool:
    """Say whether an absent player holds it up. A host with company can remove them instead."""
    places = match.seats.all(), match.invitations.filter(Invitation.PENDING)
    since = timezone.now() - browsing.SEEN_WITHIN
    absent = sum(browsing.absent(each, viewer_id=user.id, since=since).count() for each in places)
    if user.id == match.host_id:
        return not match.invited and 0 < absent == len(match.people) - 1
    return absent > 0


def _waiting_in(user: User, wanted: dict[str, object]) -> Match | None:
    own = browsing.public_lobbies().filter(**wanted, id__in=user.seats.values("match"))
    waiting = (match for match in with_rosters(own) if match.free_seats)
    return min(waiting, key=lambda match: match.created_at, default=None)


def _join(user: User, wanted: dict[str, object]) -> Match | None:
    fitting = browsing.public_lobbies().filter(**wanted).exclude(id__in=user.seats.values("match"))
    by_age = fitting.order_by("created_at", "id")
    oldest = browsing.first_open_to(by_age, viewer=user, count=LOBBIES_TRIED)
    if wanted["rated"]:
        oldest = _nearest_first(oldest, user, str(wanted["game"]))
    for lobby in oldest:
        # A lobby may have changed since. Rolling back lets go of its lock, which keeps the order.
        with suppress(Forbidden, MatchNotOpen), lock(lobby.id, by=user) as locked:
            joining.take_seat(locked, user)
            return locked.match
    return None


def _nearest_first(lobbies: list[Match], user: User, game: str) -> list[Match]:
    """Sort lobbies by how near their hosts' ratings are. Nobody waits for a nearer one."""
    ratings = Rating.objects.filter(
        game=game, user__in=[user.id, *(each.host_id for each in lobbies)]
    )
    values = defaultdict(lambda: Rating().value, ratings.values_list("user", "value"))
    return sorted(lobbies, key=lambda lobby: abs(values[lobby.host_id] - values[user.id]) // NEAR)
