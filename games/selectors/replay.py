"""Moves with the table after each event, so that an app can play them back with no rules."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from accounts.models import User
from games.engine import codec, runner
from games.engine.common_events import Shuffled
from games.engine.messages import Event
from games.engine.narration import narrate
from games.engine.play import COMMON_EVENTS, evolve
from games.engine.snapshot import Snapshot
from games.models import Match, Move
from games.selectors import log, shapes
from webapi.paging import MAX_PAGE_SIZE


def missed_moves(match: Match, *, viewer: User, after: int | None) -> list[Move]:
    """The latest page of those after a number, or else after the viewer's own last move."""
    if after is None:
        seat = match.seat_of(viewer)
        own = match.moves.filter(seat=seat.number, by=Move.By.PLAYER) if seat else None
        last = None if own is None else own.order_by("number").last()
        after = last.number if last else 0 if seat else match.version
    after = max(after, match.version - MAX_PAGE_SIZE)
    return list(match.moves.filter(number__range=(after + 1, match.version)).order_by("number"))


def with_replay(match: Match, moves: Sequence[Move], *, viewer: User) -> list[shapes.Move]:
    """The moves are consecutive. This folds the log before them, so its cost grows with that."""
    if not moves:
        return []
    earlier = match.moves.filter(number__lt=moves[0].number).order_by("number")
    # The first event of all lays out the empty table.
    before = [_events(match, move) for move in earlier] or [_events(match, moves[0])[:1]]
    state = runner.fold(match.rules, before)
    shown = log.show_moves(match, moves, viewer=viewer)
    return [
        msgspec.structs.replace(each, replay=list(_frames(match, state, move, viewer)))
        for each, move in zip(shown, moves, strict=True)
    ]


def first_deal(match: Match) -> shapes.Deal:
    """Of a match that is over."""
    number = 0
    for event in _events(match, match.moves.get(number=1)):
        if isinstance(event, Shuffled):
            number = event.number
        elif order := match.rules.dealt_order(event):
            return shapes.Deal(match.chance.seed.hex(), number, list(order))
    return shapes.Deal(match.chance.seed.hex(), None, None)


def _frames(match: Match, state: Snapshot[Any], move: Move, viewer: User) -> Iterator[shapes.Frame]:
    seat, names = match.seat_of(viewer), [seat.user.username for seat in match.roster]
    state.version = move.number
    for index, event in enumerate(_events(match, move)):
        evolve(state, event)
        text = " ".join(narrate(match.rules, [event], names, secrets=False))
        if text or not isinstance(event, COMMON_EVENTS):
            view = runner.view(match.rules, state, seat.number if seat else None)
            # Copied, since a view may share a list with the table that the next event changes.
            yield shapes.Frame(index, text, codec.dump(view))


def _events(match: Match, move: Move) -> list[Event[Any]]:
    return codec.load_events(match.rules, move.events, format=move.format)
