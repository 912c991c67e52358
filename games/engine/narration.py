"""A logged move in plain sentences. The game words its own events."""

from collections.abc import Sequence
from typing import Any

from games.engine.common_events import MatchAborted, MatchFinished, SeatLeft
from games.engine.contract import Game
from games.engine.messages import Event, show_event
from games.engine.play import COMMON_EVENTS
from games.engine.telling import Clause, listed, sentences


def narrate(
    game: Game[Any, Any], events: Sequence[Event[Any]], names: Sequence[str], *, secrets: bool
) -> list[str]:
    """Without `secrets`, the game is handed only what a spectator sees, so it cannot tell more."""
    clauses = (
        _common(event, names)
        if isinstance(event, COMMON_EVENTS)
        else game.tell(event if secrets else _public(event), names)
        for event in events
    )
    return sentences(filter(None, clauses), names)


def _public(event: Event[Any]) -> Event[Any]:
    fields = show_event(event, viewer=None)
    del fields["type"]
    return type(event)(**fields)


def _common(event: Event[Any], names: Sequence[str]) -> Clause | None:
    match event:
        case SeatLeft(seat, how):
            return Clause(seat, how)
        case MatchFinished(ranks):
            winners = (name for name, rank in zip(names, ranks, strict=True) if rank == 1)
            return Clause(None, f"{listed(winners)} won the match")
        case MatchAborted():
            return Clause(None, "The match was called off")
    return None
