"""Checks a match against its log, which is the truth, and rebuilds it from there."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.utils import timezone

from games.engine import codec, runner
from games.engine.common_events import MatchStarted
from games.engine.messages import Event
from games.engine.snapshot import Snapshot
from games.models import Match
from games.services import notices, projection, timers
from games.services.locking import locked


@dataclass(frozen=True)
class Finding:
    fault: str
    """Names what differs and never a value, since the match may be live."""
    repaired: bool = False


class BeyondRepair(Exception):
    pass


def verify(*, match_id: UUID, repair: bool) -> Finding | None:
    with locked(match_id) as match:
        return check(match, repair=repair)


def check(match: Match, *, repair: bool) -> Finding | None:
    """The match is locked."""
    if match.started_at is None and not match.moves.exists():
        return None
    try:
        log = list(_logged_events(match))
        state = runner.fold(match.rules, log)
        _check_set_up(match, log[0][0])
    except BeyondRepair as error:
        return Finding(str(error))
    except (LookupError, ValueError, TypeError) as error:
        return Finding(f"its log does not fold ({type(error).__name__})")
    if not (wrong := _differences(match, state)):
        return None
    if repair:
        _rebuild(match, state)
    return Finding(f"differs from its log in {', '.join(wrong)}", repaired=repair)


def _rebuild(match: Match, state: Snapshot[Any]) -> None:
    # The scheduler then looks for automatic moves that the damage held up.
    match.due_at = now = timezone.now()
    projection.store(match, state, now=now)
    # Nobody could move in a damaged match, so the time that it took is not held against them.
    notices.withdraw(match.waited_on)
    for seat in match.waited_on:
        if seat.deadline and seat.deadline < now + match.turn_time:
            timers.reset(match, seat, now)
    projection.save_clocks(match, now=now)
    notices.your_turn(match, [seat for seat in match.waited_on if seat.deadline], now=now)


def _logged_events(match: Match) -> Iterator[list[Event[Any]]]:
    last = 0
    for move in match.moves.order_by("number"):
        if move.number != last + 1:
            raise BeyondRepair(f"its log has no move {last + 1}")
        last = move.number
        yield codec.load_events(match.rules, move.events, format=move.format)
    if last < match.version:
        # Repairing would take back moves that players were told are stored.
        raise BeyondRepair(f"its log has no move {last + 1}")


def _check_set_up(match: Match, started: Event[Any]) -> None:
    if started != MatchStarted(
        match.rules_version, match.seat_count, match.options, match.chance.commitment
    ):
        raise BeyondRepair("its seed, options, seat count or rules version is not the logged one")
    if [seat.number for seat in match.roster] != list(range(match.seat_count)):
        raise BeyondRepair("its seats are not all there")


def _differences(match: Match, state: Snapshot[Any]) -> list[str]:
    columns = projection.match_columns(match, state)
    wrong = [name for name, value in columns.items() if getattr(match, name) != value]
    for seat in match.roster:
        columns = projection.seat_columns(seat, state)
        wrong += [
            f"seat {seat.number}'s {name}"
            for name, value in columns.items()
            if getattr(seat, name) != value
        ]
        if timers.is_wrong(match, seat):
            wrong.append(f"seat {seat.number}'s deadline")
    return wrong
