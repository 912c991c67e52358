"""The one door: every move, whoever makes it, is written here."""

from datetime import datetime
from typing import Any

import msgspec

from games.engine import codec, runner
from games.engine.errors import IllegalAction
from games.engine.snapshot import Snapshot
from games.models import Match, Move, Seat
from games.services import notices, projection, steps
from games.services.refusals import Illegal
from games.services.steps import Step
from webapi import rows, sql

AUTOMATIC_MOVES = 50
"""The most that follow one move in its transaction. The scheduler plays the rest."""


def record(match: Match, first: Step, *, now: datetime, present: Seat | None = None) -> list[Move]:
    """Append a move to a locked match, and the automatic ones that follow from it.

    `present` is the seat whose request this is. It sees the answer, so it is not notified.
    """
    state = match.state if match.version else None
    step: Step | None = first
    moves: list[Move] = []
    while step and len(moves) <= AUTOMATIC_MOVES:
        outcome = _decide(match, state, step)
        state = outcome.snapshot
        moves.append(
            rows.new(
                Move,
                match_id=match.id,
                number=state.version,
                seat=step.seat.number if step.seat else None,
                by=step.by,
                action=codec.dump(step.action),
                events=codec.dump(outcome.events),
                at=now,
            )
        )
        step = steps.automatic(match, state, after=step)

    sql.insert(moves)
    match.due_at = now if step else None
    asked = projection.store(match, outcome.snapshot, now=now)
    if match.is_over:
        notices.finished(match, present=present, now=now)
    elif match.status == Match.Status.ACTIVE:
        told = [seat for seat in asked if seat not in (present, step and step.seat)]
        notices.your_turn(match, told, now=now)
    return moves


def carry_on(match: Match, *, now: datetime, present: Seat | None = None) -> None:
    """Play whatever orders and bots call for in a locked match."""
    if step := steps.automatic(match, match.state, after=None):
        record(match, step, now=now, present=present)
    elif match.due_at:
        match.due_at = None
        match.save(update_fields=["due_at"])


def _decide(match: Match, state: Snapshot[Any] | None, step: Step) -> runner.Outcome:
    game = match.rules
    if state is None:
        options = msgspec.convert(match.options, game.options_type)
        return runner.start(game, seat_count=match.seat_count, options=options, chance=match.chance)
    seat = step.seat.number if step.seat else None
    try:
        return runner.apply(game, state, seat=seat, action=step.action, chance=match.chance)
    except IllegalAction as refusal:
        if step.by != Move.By.PLAYER:
            raise  # Our own fault, and its detail may speak of another seat's cards.
        raise Illegal(refusal.detail, reason=refusal.reason) from None
