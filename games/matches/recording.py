"""Every move, whoever makes it, goes through the rules and into the match here."""

from typing import Any

import msgspec
from django.db.models import Max

import store
from games.engine import codec, runner, scoring
from games.engine.common_events import MatchAborted
from games.engine.errors import IllegalAction
from games.engine.server_actions import Abort, Resign
from games.engine.snapshot import Snapshot
from games.matches import auto_moves, lost_time, plans, seat_clock, walking_out
from games.matches.auto_moves import PendingMove
from games.matches.change import LockedMatch
from games.matches.problems import Illegal
from games.matches.reading.table_names import names_at
from games.models import Checkpoint, Match, Move, Seat

LEAVING = (Resign, Abort)
"""What a player can do that is not a turn of theirs."""
AUTOMATIC_MOVES = 50
"""The most that follow one move in its transaction. The scheduler plays the rest."""


def record(locked: LockedMatch, first: PendingMove) -> list[Move]:
    """Play a move, and the automatic ones that follow from it."""
    match = locked.match
    state = match.state if match.version else None
    pending: PendingMove | None = walking_out.in_place_of(match, first) if match.rated else first
    moves: list[Move] = []
    while pending and len(moves) <= AUTOMATIC_MOVES:
        outcome = _decide(match, state, pending)
        state = outcome.snapshot
        moves.append(
            store.new(
                Move,
                match_id=match.id,
                number=state.version,
                seat=pending.seat.number if pending.seat else None,
                by=pending.by,
                action=codec.dump(pending.action),
                events=codec.dump(outcome.events),
                at=locked.now,
            )
        )
        if pending.seat and pending.by in Move.BY_ITS_PLAYER:
            pending.seat.wants_pause_at = pending.seat.wants_call_off_at = None
            pending.seat.has_moved |= type(pending.action) not in LEAVING
        if pending.seat and pending.plan_left is not None:
            plans.use_up_turn(pending.seat, left=pending.plan_left)
        if state.version % Checkpoint.EVERY == 0:
            kept = Checkpoint(match=match, number=state.version, snapshot=codec.dump(state))
            locked.unsaved.checkpoints.append(kept)
        pending = auto_moves.next_move(match, state, after=pending)

    locked.unsaved.moves += moves
    match.due_at, locked.next_automatic = (locked.now, pending.seat) if pending else (None, None)
    set_state(locked, outcome.snapshot)
    if match.rated and match.is_over:
        walking_out.note_absentees(match)
    return moves


def record_automatic(locked: LockedMatch) -> None:
    """Play whatever plans, orders and bots call for."""
    match = locked.match
    if pending := auto_moves.next_move(match, match.state, after=None):
        record(locked, pending)
    else:
        match.due_at = None


def abort_without_rules(locked: LockedMatch, *, by: Move.By = Move.By.STAFF) -> None:
    """Abort a match that is damaged or whose game is gone, and log what the engine would."""
    match = locked.match
    match.version = max(match.version, match.moves.aggregate(last=Max("number"))["last"] or 0) + 1
    move = Move(match=match, number=match.version, by=by, at=locked.now)
    move.action, move.events = codec.dump(Abort()), codec.dump([MatchAborted()])
    locked.unsaved.moves.append(move)
    if isinstance(match.snapshot, dict):
        match.snapshot = dict(match.snapshot, version=match.version, aborted=True, questions=[])
    match.status, match.lost_log, match.lacks_game = Match.Status.ABORTED, match.has_rules, False
    for seat in match.roster:
        seat.since = seat.wants_pause_at = seat.plan = None
        seat_clock.reset(locked, seat)


def set_state(locked: LockedMatch, state: Snapshot[Any]) -> None:
    """Make the match and its seats say what a snapshot says, and start and stop their clocks."""
    match = locked.match
    if match.bank_seconds:
        lost_time.spare_banks(locked)
    vars(match).update(match_columns(match, state))
    match.state, match.clock_failures, match.retry_at = state, 0, None
    for seat in match.roster:
        since = seat.since
        vars(seat).update(seat_columns(seat, state))
        if state.over or seat.status != Seat.Status.PLAYING:
            seat.wants_pause_at = seat.wants_call_off_at = None
            if seat.plan:
                plans.start_anew(seat, [])
        if seat.since != since or seat_clock.is_wrong(match, seat):
            seat_clock.reset(locked, seat)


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
        "scores": scoring.scores(match.rules, state),
    }


def seat_columns(seat: Seat, state: Snapshot[Any]) -> dict[str, Any]:
    left = {departure.seat: departure.how for departure in state.departures}
    return {
        "status": left.get(seat.number, Seat.Status.PLAYING),
        "rank": state.ranks[seat.number] if state.ranks else None,
        "since": state.waiting.get(seat.number),
    }


def _decide(match: Match, state: Snapshot[Any] | None, move: PendingMove) -> runner.Outcome:
    game = match.rules
    if state is None:
        options = msgspec.convert(match.options, game.options_type)
        return runner.start(game, seat_count=match.seat_count, options=options, chance=match.chance)
    seat = move.seat.number if move.seat else None
    try:
        return runner.apply(game, state, seat=seat, action=move.action, chance=match.chance)
    except IllegalAction as refusal:
        if move.by != Move.By.PLAYER or not move.seat:
            raise  # Our own fault, and its detail may speak of another seat's cards.
        names = names_at(match, viewer=move.seat.user)
        words = game.tell_refusal(refusal.reason, move.action, names, move.seat.number)
        raise Illegal(words or refusal.detail, reason=refusal.reason) from None
