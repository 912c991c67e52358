"""A logged move in plain sentences. The game words its own events."""

from collections.abc import Sequence
from typing import Any

from games.engine.common_events import MatchAborted, MatchFinished, SeatLeft
from games.engine.contract import Game
from games.engine.language import _, listed, ngettext, noop
from games.engine.messages import Event, Viewer, show_event
from games.engine.play import COMMON_EVENTS
from games.engine.telling import Clause, sentences

_WAYS_OUT = {
    "resigned": noop("resigned"),
    "forfeited": noop("forfeited"),
    "eliminated": noop("was knocked out"),
}
_YOUR_WAYS_OUT = {
    "resigned": noop("You resigned"),
    "forfeited": noop("You forfeited"),
    "eliminated": noop("You were knocked out"),
}


def narrate(
    game: Game[Any, Any], events: Sequence[Event[Any]], names: Sequence[str], *, secrets: bool
) -> list[str]:
    """Put events into sentences. Without `secrets`, the game gets only what a spectator sees."""
    clauses = (_tell(game, event if secrets else _as_seen(event, None), names) for event in events)
    return sentences(filter(None, clauses), names)


def narrate_to(
    game: Game[Any, Any], event: Event[Any], names: Sequence[str], *, you: Viewer
) -> str:
    """Put one event into words for one reader. The game gets only what that reader sees."""
    seen = _as_seen(event, you)
    if you is not None:
        if isinstance(seen, COMMON_EVENTS):
            own = _tell_common_to_reader(seen, names, you)
        else:
            own = game.tell_reader(seen, names, you)
        if own:
            return f"{own}."
    # `tell` gets all of an event's secrets or none, so that it has only two ways to word it.
    told = event if seen == event else _as_seen(event, None)
    return " ".join(sentences(filter(None, [_tell(game, told, names)]), names))


def _tell(game: Game[Any, Any], event: Event[Any], names: Sequence[str]) -> Clause | None:
    if isinstance(event, COMMON_EVENTS):
        return _tell_common(event, names)
    return game.tell(event, names)


def _tell_common_to_reader(event: Event[Any], names: Sequence[str], you: int) -> str | None:
    match event:
        case SeatLeft(seat, how) if seat == you:
            return _(_YOUR_WAYS_OUT[how])
        case MatchFinished(ranks) if ranks[you] == 1:
            if others := [names[s] for s, rank in enumerate(ranks) if rank == 1 and s != you]:
                return _("You tied for first with {names}", names=listed(others))
            return _("You won the match")
    return None


def _as_seen(event: Event[Any], viewer: Viewer) -> Event[Any]:
    """Copy an event, with `None` in each field that the log hides from this viewer."""
    shown = show_event(event, viewer=viewer)
    keys = zip(event.__struct_fields__, event.__struct_encode_fields__, strict=True)
    return type(event)(**{name: shown[key] for name, key in keys})


def _tell_common(event: Event[Any], names: Sequence[str]) -> Clause | None:
    match event:
        case SeatLeft(seat, how):
            return Clause(seat, _(_WAYS_OUT[how]))
        case MatchFinished(ranks):
            winners = [name for name, rank in zip(names, ranks, strict=True) if rank == 1]
            count, who = len(winners), listed(winners)
            return Clause(
                None, ngettext("{names} won the match", "{names} won the match", count, names=who)
            )
        case MatchAborted():
            return Clause(None, _("The match was called off"))
    return None
