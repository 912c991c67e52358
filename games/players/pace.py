"""How long a player's turns kept others waiting. Time with the clock stopped is not counted."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import groupby
from typing import TypeAlias
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.engine import codec
from games.engine.common_events import Waiting
from games.engine.messages import tag_of
from games.matches import recording
from games.models import JournalEntry, Move, Outage, Seat

LAST_MOVES = 100

Period: TypeAlias = tuple[datetime, datetime]

_LEAVING = [codec.dump(action()) for action in recording.LEAVING]


def turns(user: User, seats: Sequence[Seat]) -> list[timedelta | None]:
    """Time a user's turns in the last moves of these matches. One that timed out is `None`."""
    by_match, recent = {seat.match_id: seat for seat in seats}, Q(pk__in=[])
    for seat in seats:
        recent |= Q(match=seat.match_id, number__gt=seat.match.version - LAST_MOVES)
    if not (moves := list(Move.objects.filter(recent).order_by("match_id", "number"))):
        return []
    since = min(move.at for move in moves)
    outages = list(Outage.objects.filter(end__gt=since).values_list("start", "end"))
    vacations = list(user.vacations.filter(end__gt=since).values_list("start", "end"))
    pauses = _pauses(by_match)
    found: list[timedelta | None] = []
    for match_id, log in groupby(moves, key=lambda move: move.match_id):
        seat = by_match[match_id]
        away = vacations if seat.match.allows_vacation else []
        stops = sorted([*outages, *pauses[match_id], *away])
        found += [turn and _running_time(turn, stops) for turn in _turns(seat, log)]
    return found


def in_seconds(turns: Iterable[timedelta | None]) -> list[float | None]:
    return [None if turn is None else turn.total_seconds() for turn in turns]


def _turns(seat: Seat, log: Iterable[Move]) -> Iterator[Period | None]:
    """Yield a seat's turns. A question that follows its own move at once is in the same turn."""
    asked_at: datetime | None = None
    stood_in_at: datetime | None = None
    for move in log:
        by = move.by if move.seat == seat.number else None
        if by == Move.By.CLOCK or (by == Move.By.BOT and move.at != stood_in_at):
            stood_in_at = move.at
            yield None
        elif by == Move.By.PLAYER and asked_at and move.action not in _LEAVING:
            yield asked_at, move.at
        last = move.events[-1]  # It is the engine's own, so this needs no game.
        if by:
            asked_at = None
        if (
            last["type"] == tag_of(Waiting)
            and seat.number in last["asked"]
            and by != Move.By.PLAYER
        ):
            asked_at = move.at


def _pauses(match_ids: Iterable[UUID]) -> dict[UUID, list[Period]]:
    kind, found = JournalEntry.Kind, defaultdict[UUID, list[Period]](list)
    entries = JournalEntry.objects.filter(
        match__in=match_ids, kind__in=[kind.PAUSED, kind.RESUMED, kind.PAUSE_RAN_OUT]
    )
    for entry in entries.order_by("id"):
        pauses = found[entry.match_id]
        if entry.kind == kind.PAUSED:
            pauses.append((entry.at, timezone.now()))
        elif pauses:
            pauses[-1] = pauses[-1][0], entry.at
    return found


def _running_time(turn: Period, stops: Iterable[Period]) -> timedelta:
    """Give a turn's length less `stops`, which are in order of their starts and may overlap."""
    (position, end), total = turn, timedelta()
    for stopped, restarted in stops:
        if stopped < end and restarted > position:
            total += max(stopped - position, timedelta())
            position = min(restarted, end)
    return total + (end - position)
