"""Moves with the table after each event, so that an app can play them back with no rules."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

import store
from accounts.models import User
from games.engine import codec, runner
from games.engine.common_events import Shuffled
from games.engine.messages import Event
from games.engine.narration import narrate_to
from games.engine.play import COMMON_EVENTS, evolve
from games.engine.snapshot import Snapshot
from games.matches import game_language
from games.matches.loading import MATCH_ID
from games.matches.reading import dropped_plans, log, move_causes, schemas
from games.matches.reading.table_names import names_at
from games.models import Checkpoint, Match, Move
from webapi.routing.paging import MAX_PAGE_SIZE

_AFTER, _LAST = (store.Parameter(name, Move, "number") for name in ("after", "last"))
_RANGE = Move.objects.filter(match=MATCH_ID, number__gt=_AFTER, number__lte=_LAST)
_MOVES = store.Select(_RANGE.order_by("number"))
_OWN_LAST_MOVE = store.Select(
    _RANGE.filter(seat=store.Parameter("seat", Move, "seat"), by=Move.By.PLAYER)
    .only("match", "number")
    .order_by("-number")[:1]
)
_CHECKPOINT = store.Select(Checkpoint.objects.filter(match=MATCH_ID, number=_AFTER))


def missed_moves(match: Match, *, viewer: User, after: int | None) -> list[schemas.Move]:
    """Replay the latest page of moves after a number, or else after the viewer's own last."""
    earliest = max(0, match.version - MAX_PAGE_SIZE)
    after = _own_last_move(match, viewer, earliest) if after is None else max(after, earliest)
    if after >= match.version or not match.can_be_shown:
        return []
    return between(match, after=after, last=match.version, viewer=viewer)


def between(match: Match, *, after: int, last: int, viewer: User) -> list[schemas.Move]:
    return _replay(match, *_read(match, after=after, last=last), viewer)


def with_replay(
    match: Match, moves: Sequence[Move], *, viewer: User, before: Snapshot[Any] | None
) -> list[schemas.Move]:
    """Replay consecutive moves. `before` is the state that they began from, if it is at hand."""
    if not moves:
        return []
    if before is None:
        return between(match, after=moves[0].number - 1, last=moves[-1].number, viewer=viewer)
    return _replay(match, before, moves, viewer)


def first_deal(match: Match) -> schemas.Deal:
    """Show the seed and the first deal. Call it only for a match that is over."""
    number = 0
    for event in [] if match.lost_log else _events(match, match.moves.get(number=1)):
        if isinstance(event, Shuffled):
            number = event.number
        elif order := match.rules.dealt_order(event):
            return schemas.Deal(match.chance.seed.hex(), number, list(order))
    return schemas.Deal(match.chance.seed.hex(), None, None)


def _own_last_move(match: Match, viewer: User, earliest: int) -> int:
    if not (seat := match.seat_of(viewer)):
        return match.version
    own = _OWN_LAST_MOVE(match_id=match.id, seat=seat.number, after=earliest, last=match.version)
    return own[0].number if own else earliest


def _read(match: Match, *, after: int, last: int) -> tuple[Snapshot[Any], list[Move]]:
    """Return the state after one move, and the moves from there to the last."""
    start = after - after % Checkpoint.EVERY
    kept, moves = store.select_together(
        _CHECKPOINT, _MOVES, match_id=match.id, after=start, last=last
    )
    if kept and kept[0].format == codec.FORMAT:
        state = codec.load_snapshot(match.rules, kept[0].snapshot, format=codec.FORMAT)
    else:
        moves = [*_MOVES(match_id=match.id, after=0, last=start), *moves] if start else moves
        # The first event of all lays out the empty table.
        start, state = 0, runner.fold(match.rules, [_events(match, moves[0])[:1]])
    for move in moves[: after - start]:
        state.version = move.number
        for event in _events(match, move):
            evolve(state, event)
    return state, moves[after - start :]


def _replay(
    match: Match, state: Snapshot[Any], moves: Sequence[Move], viewer: User
) -> list[schemas.Move]:
    with game_language.of(match.rules):
        return [
            msgspec.structs.replace(each, replay=list(_frames(match, state, move, viewer)))
            for each, move in zip(log.show_moves(match, moves, viewer=viewer), moves, strict=True)
        ]


def _frames(
    match: Match, state: Snapshot[Any], move: Move, viewer: User
) -> Iterator[schemas.Frame]:
    names = names_at(match, viewer=viewer)
    seat = match.seat_of(viewer)
    you, events = seat.number if seat else None, _events(match, move)
    state.version, cause = move.number, move_causes.cause(match, move, viewer=viewer)
    dropped = ""
    if seat and seat.plan:
        earlier, dropped = dropped_plans.around_move(match, seat, move.number)
        cause = f"{earlier} {cause}".strip()
    for index, event in enumerate(events):
        evolve(state, event)
        text = narrate_to(match.rules, event, names, you=you)
        if cause and (text or index == len(events) - 1):
            text, cause = f"{cause} {text}".strip(), ""
        if dropped and index == len(events) - 1:
            text = f"{text} {dropped}".strip()
        if text or not isinstance(event, COMMON_EVENTS):
            # Copied, since a view may share a list with the table that the next event changes.
            yield schemas.Frame(index, text, codec.dump(runner.view(match.rules, state, you)))


def _events(match: Match, move: Move) -> list[Event[Any]]:
    return codec.load_events(match.rules, move.events, format=move.format)
