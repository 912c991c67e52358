"""The log as one viewer may see it. `None` is a spectator."""

from collections.abc import Iterable

from accounts.models import User
from games.engine import codec
from games.engine.messages import show_action, show_event
from games.matches.reading import schemas
from games.models import Match, Move


def page_of_log(
    match: Match, *, viewer: User | None, after: int, limit: int
) -> tuple[list[schemas.Move], int | None]:
    """Return the moves after a number, oldest first, and the `after` of the next page."""
    if match.lost_log:
        return [], None
    last = min(after + limit, match.version)
    moves = match.moves.filter(number__gt=after, number__lte=last).order_by("number")
    return show_moves(match, moves, viewer=viewer), last if last < match.version else None


def show_moves(match: Match, moves: Iterable[Move], *, viewer: User | None) -> list[schemas.Move]:
    own = match.seat_of(viewer)
    return [_show(match, move, own.number if own else None) for move in moves]


def _show(match: Match, move: Move, viewer: int | None) -> schemas.Move:
    action = codec.load_action(match.rules, move.action, format=move.format)
    events = codec.load_events(match.rules, move.events, format=move.format)
    if match.is_over:
        return schemas.Move(move.number, move.seat, move.by, action, events, move.at)
    return schemas.Move(
        move.number,
        move.seat,
        move.by,
        show_action(action, actor=move.seat, viewer=viewer),
        [show_event(event, viewer=viewer) for event in events],
        move.at,
    )
