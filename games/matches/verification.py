"""Checks a match against its log, which is the truth, and rebuilds it from there."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from games.engine import codec, runner, scoring
from games.engine.common_events import MatchStarted
from games.engine.messages import Event
from games.engine.play import evolve
from games.engine.snapshot import Snapshot
from games.matches import recording, seat_clock
from games.matches.change import LockedMatch
from games.matches.locking import lock
from games.models import Match


@dataclass(frozen=True)
class Finding:
    fault: str
    """What differs, by name and never by value, since the match may be live."""
    repaired: bool = False


class BeyondRepair(Exception):
    pass


def verify(*, match_id: UUID, repair: bool) -> Finding | None:
    with lock(match_id) as locked:
        return check(locked, repair=repair)


def check(locked: LockedMatch, *, repair: bool) -> Finding | None:
    match = locked.match
    if match.started_at is None and not match.moves.exists():
        return None
    if not match.can_be_shown:
        return None  # There is nothing to check it by.
    try:
        log = list(_logged_events(match))
        state = runner.fold(match.rules, log)
        _check_set_up(match, log[0][0])
    except BeyondRepair as error:
        return Finding(str(error))
    except (LookupError, ValueError, TypeError) as error:
        return Finding(f"its log does not fold ({type(error).__name__})")
    wrong = _differences(match, state)
    if repair and wrong == ["scores"]:  # The game counts differently now. Play was not held up.
        match.scores, locked.unsaved.looks_different = scoring.scores(match.rules, state), True
    elif repair and wrong:
        _rebuild(locked, state)
    if numbers := list(_wrong_checkpoints(match, log)):
        wrong.append("its checkpoints")
        if repair:
            match.checkpoints.filter(number__in=numbers).delete()
            locked.unsaved.looks_different = True
    if not wrong:
        return None
    return Finding(f"differs from its log in {', '.join(wrong)}", repaired=repair)


def _rebuild(locked: LockedMatch, state: Snapshot[Any]) -> None:
    match = locked.match
    # The scheduler then looks for automatic moves that the damage held up.
    match.due_at = locked.now
    recording.set_state(locked, state)
    # Nobody could move in a damaged match, so the time that it took is not held against them.
    locked.unsaved.asks_again = True
    for seat in match.waited_on:
        if seat.deadline and (seat.bank_from or seat.deadline) < locked.now + match.turn_time:
            seat_clock.reset(locked, seat)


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


def _wrong_checkpoints(match: Match, log: list[list[Event[Any]]]) -> Iterator[int]:
    kept = dict(match.checkpoints.filter(format=codec.FORMAT).values_list("number", "snapshot"))
    state = runner.fold(match.rules, log[:1])
    for state.version, events in enumerate(log[1:], start=2):
        for event in events:
            evolve(state, event)
        if state.version in kept and kept.pop(state.version) != codec.dump(state):
            yield state.version
    yield from kept  # These are of moves that the log does not have.


def _differences(match: Match, state: Snapshot[Any]) -> list[str]:
    columns = recording.match_columns(match, state)
    if match.scores is None:  # Readers work those out from the snapshot.
        del columns["scores"]
    wrong = _differing(match, columns)
    for seat in match.roster:
        names = _differing(seat, recording.seat_columns(seat, state))
        if seat_clock.is_wrong(match, seat):
            names.append("deadline")
        wrong += [f"seat {seat.number}'s {name}" for name in names]
    return wrong


def _differing(row: object, columns: dict[str, Any]) -> list[str]:
    return [name for name, value in columns.items() if getattr(row, name) != value]
