"""What any signed-in viewer may know of a player, and whom they have played themselves."""

import statistics
from operator import add
from typing import Annotated, Any, TypeAlias, TypeVar
from uuid import UUID

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from accounts.contacts import names, rule
from accounts.contacts.rule import Way
from accounts.models import User
from games.matches.reading.schemas import Player, Slug
from games.models import Match, Seat
from games.players import pace
from games.ratings.schemas import Rating, ratings_of
from games.rules import all_games
from webapi.problems import NotFound
from webapi.routing.schemas import Time

PACE_MATCHES, OPPONENT_MATCHES = 10, 50

Key = TypeVar("Key")
Counts: TypeAlias = dict[Key, tuple[int, ...]]


class Tally(Struct):
    played: int
    won: int


class HeadToHead(Struct):
    """Your finished matches together, rated or not. `ahead` is how often they ranked above you."""

    played: int
    ahead: int
    behind: int


class Record(Struct):
    """Matches with another person, that finished or that the player left before they were aborted.

    A shared first place is a win. Matches with bots alone are only in `against_bots`.
    A match that staff voided is left out.
    """

    game: Slug
    played: int
    won: int
    against_bots: Tally
    rating: Rating | None
    against_you: HeadToHead


class Profile(Struct):
    """The pace is from the last 100 moves of the last 10 matches with people, or else null.

    `blocked` says whether you have blocked them.
    """

    player: Player
    games: list[Record]
    median_move_seconds: Annotated[float | None, Meta(examples=[5400])]
    timeout_share: Annotated[float | None, Meta(examples=[0.025])]
    turns_counted: Annotated[int, Meta(examples=[240])]
    blocked: bool
    against_you: Annotated[HeadToHead, Meta(description="Over all games.")]


class Opponent(Struct):
    """With your latest match together."""

    player: Player
    match: UUID
    game: Slug
    started_at: Time


class NoProfile(NotFound):
    def __init__(self) -> None:
        super().__init__(_("There is no such player. Bots and closed accounts have no profile."))


def person(user_id: UUID) -> User:
    if user := User.objects.filter(id=user_id, is_active=True).first():
        return user
    raise NoProfile


def profile(user: User, *, viewer: User) -> Profile:
    if not rule.may_reach(viewer, user, Way.LOOK_UP):
        raise NoProfile
    # To a stranger, a child looks like anybody who has not played yet.
    is_shown = rule.may_reach(viewer, user, Way.FOLLOW)
    turns = _turns(user) if is_shown else []
    waits = [turn for turn in turns if turn is not None]
    met = _head_to_head(user, viewer)
    return Profile(
        player=Player.of(user, viewer=viewer),
        games=_records(_all_tallies(user) if is_shown else {}, ratings_of(user), met),
        median_move_seconds=round(statistics.median(waits), 1) if waits else None,
        timeout_share=round(1 - len(waits) / len(turns), 3) if turns else None,
        turns_counted=len(turns),
        blocked=user.id in names.blocked_by(viewer),
        against_you=HeadToHead(*map(sum, zip((0, 0, 0), *met.values(), strict=True))),
    )


def recent_opponents(*, viewer: User) -> list[Opponent]:
    """List the opponents whom the viewer could invite again, latest first."""
    matches = [seat.match_id for seat in _latest(viewer.seats.all(), OPPONENT_MATCHES)]
    seats = Seat.objects.filter(match__in=matches, user__is_active=True)
    seats = seats.exclude(user=viewer).select_related("user", "match").defer("match__snapshot")
    latest: dict[User, Match] = {}
    for seat in seats.order_by("-match__started_at", "-id"):
        latest.setdefault(seat.user, seat.match)
    found = []
    for user in rule.reachable(viewer, latest, Way.MEET):
        last = latest[user]
        assert last.started_at
        found.append(Opponent(Player.of(user, viewer=viewer), last.id, last.game, last.started_at))
    return found


def seats_of(user: User) -> QuerySet[Any]:
    """Find a user's seats, each with whether its match is `with_people`."""
    others = Seat.objects.filter(match=OuterRef("match"), user__is_bot=False).exclude(user=user)
    return user.seats.annotate(with_people=Exists(others))


def tallies(seats: QuerySet[Any]) -> Counts[tuple[str, bool]]:
    """Count how many of `seats_of` were played and won, by game and `with_people`."""
    left_first = Q(match__status=Match.Status.ABORTED) & ~Q(status=Seat.Status.PLAYING)
    over = seats.filter(
        Q(match__status=Match.Status.FINISHED) | left_first, match__void_number=None
    )
    rows = over.values_list("match__game", "with_people").annotate(
        played=Count("id"), won=Count("id", filter=Q(rank=1))
    )
    return {row[:2]: row[2:] for row in rows}


def meetings(user: User, opponents_seats: QuerySet[Seat]) -> Counts[str]:
    """Count by game how often a user played one opponent, and was ahead of them and behind."""
    met = opponents_seats.filter(match__seats__user=user, rank__isnull=False).exclude(user=user)
    met = met.filter(match__void_number=None)
    users_rank = F("match__seats__rank")
    rows = met.values_list("match__game").annotate(
        played=Count("id"),
        ahead=Count("id", filter=Q(rank__gt=users_rank)),
        behind=Count("id", filter=Q(rank__lt=users_rank)),
    )
    return {row[0]: row[1:] for row in rows}


def timed(seats: QuerySet[Any]) -> list[Seat]:
    """Pick those of `seats_of` that a pace is taken from."""
    return _latest(seats.filter(with_people=True, match__lost_log=False), PACE_MATCHES)


def _turns(user: User) -> list[float | None]:
    """Time a user's turns in their latest matches, whether those are stored or deleted."""
    deleted: dict[tuple[Any, int], list[float | None]] = {
        (each.started_at, each.seat_id): each.turns for each in user.past_paces.all()
    }
    stored = {(seat.match.started_at, seat.id): seat for seat in timed(seats_of(user))}
    latest = sorted({*deleted, *stored}, reverse=True)[:PACE_MATCHES]
    turns = pace.in_seconds(pace.turns(user, [stored[key] for key in latest if key in stored]))
    return turns + [turn for key in latest for turn in deleted.get(key, ())]


def _all_tallies(user: User) -> Counts[tuple[str, bool]]:
    deleted = user.past_records.values_list("game", "with_people", "played", "won")
    return _added(tallies(seats_of(user)), {row[:2]: row[2:] for row in deleted})


def _head_to_head(user: User, viewer: User) -> Counts[str]:
    deleted = user.past_meetings.filter(opponent=viewer)
    rows = deleted.values_list("game", "played", "ahead", "behind")
    return _added(meetings(user, viewer.seats.all()), {row[0]: row[1:] for row in rows})


def _added(counts: Counts[Key], more: Counts[Key]) -> Counts[Key]:
    both = {key: tuple(map(add, counts[key], more[key])) for key in counts.keys() & more.keys()}
    return counts | more | both


def _records(
    counts: Counts[tuple[str, bool]], ratings: dict[str, Rating], met: Counts[str]
) -> list[Record]:
    def record(game: str) -> Record:
        played, won = counts.get((game, True), (0, 0))
        against_bots = Tally(*counts.get((game, False), (0, 0)))
        against_you = HeadToHead(*met.get(game, (0, 0, 0)))
        return Record(game, played, won, against_bots, ratings.get(game), against_you)

    return [record(game) for game in all_games()]


def _latest(seats: QuerySet[Seat], count: int) -> list[Seat]:
    started = seats.filter(match__version__gt=0).select_related("match")
    return list(started.defer("match__snapshot").order_by("-match__started_at", "-id")[:count])
