"""The log as one viewer may see it. `None` is a spectator."""

from collections.abc import Iterable
from typing import Any

from accounts.models import User
from games.engine import codec
from games.engine.messages import show_action, show_event
from games.matches.reading import schemas
from games.models import Match, Move


def between(match: Match, *, after: int, last: int, viewer: User) -> list[schemas.Move]:
    moves = match.moves.filter(number__gt=after, number__lte=last).order_by("number")
    return show_moves(match, moves, viewer=viewer)


def show_moves(match: Match, moves: Iterable[Move], *, viewer: User | None) -> list[schemas.Move]:
    own = match.seat_of(viewer)
    return [_show(match, move, own.number if own else None) for move in moves]


def _show(match: Match, move: Move, viewer: int | None) -> schemas.Move:
    action: Any = codec.load_action(match.rules, move.action, format=move.format)
    events: list[Any] = codec.load_events(match.rules, move.events, format=move.format)
    if not match.is_over:
        action = show_action(action, actor=move.seat, viewer=viewer)
        events = [show_event(event, viewer=viewer) for event in events]
    return schemas.Move(move.number, move.seat, move.by, action, events, move.at)
