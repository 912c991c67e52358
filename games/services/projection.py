"""Makes a match's row and its seats say what a snapshot says, and starts and stops clocks."""

from datetime import datetime
from typing import Any

from games.engine import codec
from games.engine.snapshot import Snapshot
from games.models import Match, Seat
from games.services import notices, timers
from games.services.locking import save_change
from webapi import sql

SEAT_FIELDS = (
    *("status", "rank", "since", "timeouts", "wants_pause", "last_gift_key"),
    *("deadline", "time_left", "counted_from", "remind_at", "reminded"),
)


def match_columns(match: Match, state: Snapshot[Any]) -> dict[str, Any]:
    if state.over:
        status = Match.Status.ABORTED if state.aborted else Match.Status.FINISHED
    else:
        # A pause is not in the log.
        paused = match.status == Match.Status.PAUSED
        status = Match.Status.PAUSED if paused else Match.Status.ACTIVE
    return {
        "status": status,
        "version": state.version,
        "snapshot": codec.dump(state),
        "snapshot_format": codec.FORMAT,
    }


def seat_columns(seat: Seat, state: Snapshot[Any]) -> dict[str, Any]:
    left = {departure.seat: departure.how for departure in state.departures}
    return {
        "status": left.get(seat.number, Seat.Status.PLAYING),
        "rank": state.ranks[seat.number] if state.ranks else None,
        "since": state.waiting.get(seat.number),
    }


def store(match: Match, state: Snapshot[Any], *, now: datetime) -> list[Seat]:
    """Save the locked match and its seats. Returns the seats that were asked anew."""
    columns = match_columns(match, state) | {
        "started_at": match.started_at or now,
        "ended_at": (match.ended_at or now) if state.over else None,
        "clock_failures": 0,
        "put_off_until": None,
    }
    vars(match).update(columns)
    match.state = state
    save_change(match, *columns, "due_at", now=now)

    waiting = state.waiting
    changed = [seat for seat in match.roster if seat.since != waiting.get(seat.number)]
    notices.withdraw([seat for seat in changed if seat.since is not None])
    for seat in match.roster:
        vars(seat).update(seat_columns(seat, state))
        seat.wants_pause &= not state.over and seat.status == Seat.Status.PLAYING
        if seat in changed or timers.is_wrong(match, seat):
            timers.reset(match, seat, now)
    _save_seats(match)
    return [seat for seat in changed if seat.since is not None]


def save_clocks(match: Match, *fields: str, now: datetime) -> None:
    """Save a change to the locked match and its seats that is not a move."""
    save_change(match, *fields, now=now)
    _save_seats(match)


def _save_seats(match: Match) -> None:
    sql.insert(match.roster, or_update=SEAT_FIELDS)
