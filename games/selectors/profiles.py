"""What any signed-in viewer may know of a player, and whom they have played themselves."""

import statistics
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from itertools import groupby
from uuid import UUID

from django.db.models import Count, Q

from accounts.models import Block, User
from games.engine import codec
from games.engine.common_events import Waiting
from games.engine.server_actions import Resign
from games.models import Match, Move, Seat
from games.rules import all_games
from games.selectors import shapes
from webapi.problems import NotFound

PACE_MATCHES, PACE_MOVES = 10, 100
"""A player's pace is taken from the last moves of their latest matches."""
OPPONENT_MATCHES = 50


def person(user_id: UUID) -> User:
    if user := User.objects.filter(id=user_id, is_active=True).first():
        return user
    raise NotFound("There is no such player. Bots and closed accounts have no profile.")


def profile(user: User, *, viewer: User) -> shapes.Profile:
    finished = user.seats.filter(match__status=Match.Status.FINISHED).values_list("match__game")
    rows = finished.annotate(played=Count("id"), won=Count("id", filter=Q(rank=1)))
    counts = {game: (played, won) for game, played, won in rows}
    turns = list(_recent_turns(user))
    waits = [turn.total_seconds() for turn in turns if turn is not None]
    return shapes.Profile(
        player=shapes.Player.of(user),
        games=[shapes.Record(game, *counts.get(game, (0, 0))) for game in all_games()],
        median_move_seconds=round(statistics.median(waits), 1) if waits else None,
        timeout_share=round(1 - len(waits) / len(turns), 3) if turns else None,
        turns_counted=len(turns),
        blocked=viewer.blocks.filter(blocked=user).exists(),
    )


def recent_opponents(*, viewer: User) -> list[shapes.Opponent]:
    """The people whom the viewer could invite again, latest first."""
    matches = [seat.match_id for seat in _latest_seats(viewer, OPPONENT_MATCHES)]
    seats = Seat.objects.filter(match__in=matches, user__is_active=True)
    seats = seats.exclude(user__in={viewer.id, *Block.kept_from(viewer)})
    found: dict[UUID, shapes.Opponent] = {}
    for seat in seats.select_related("user", "match").order_by("-match__started_at", "-id"):
        last = seat.match
        assert last.started_at
        opponent = shapes.Opponent(shapes.Player.of(seat.user), last.id, last.game, last.started_at)
        found.setdefault(seat.user_id, opponent)
    return list(found.values())


def _latest_seats(user: User, count: int) -> list[Seat]:
    started = user.seats.filter(match__version__gt=0).select_related("match")
    return list(started.defer("match__snapshot").order_by("-match__started_at", "-id")[:count])


def _recent_turns(user: User) -> Iterator[timedelta | None]:
    seats = {seat.match_id: seat for seat in _latest_seats(user, PACE_MATCHES)}
    recent = Q(pk__in=[])
    for seat in seats.values():
        recent |= Q(match=seat.match_id, number__gt=seat.match.version - PACE_MOVES)
    moves = Move.objects.filter(recent).order_by("match_id", "number")
    for match_id, log in groupby(moves, key=lambda move: move.match_id):
        yield from _turns(seats[match_id], log)


def _turns(seat: Seat, log: Iterable[Move]) -> Iterator[timedelta | None]:
    """How long each turn kept the others waiting, or `None` if it timed out.

    A question that follows at once from the seat's own move is part of the same turn.
    """
    game = seat.match.rules
    asked_at: datetime | None = None
    stood_in_at: datetime | None = None
    for move in log:
        by = move.by if move.seat == seat.number else None
        if by == Move.By.CLOCK or (by == Move.By.BOT and move.at != stood_in_at):
            stood_in_at = move.at
            yield None
        elif by == Move.By.PLAYER and asked_at and move.action != codec.dump(Resign()):
            yield move.at - asked_at
        [last] = codec.load_events(game, move.events[-1:], format=move.format)
        if by:
            asked_at = None
        if isinstance(last, Waiting) and seat.number in last.asked and by != Move.By.PLAYER:
            asked_at = move.at
