"""A match for staff: what a spectator sees, unless it is over or its secrets were opened."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from games.engine import codec, runner
from games.engine.snapshot import Snapshot
from games.engine.telling import Area
from games.models import Match, Seat


class Place(NamedTuple):
    """The middle of the table, or one seat's side of it."""

    seat: Seat | None
    areas: list[Area]
    waited_on: bool = False


@dataclass(frozen=True)
class Drawing:
    places: list[Place]
    secrets: list[Place]


def draw(match: Match, *, at: int, secrets: bool) -> Drawing:
    """Draw the table just after a move. It is folded from the log, which is the truth."""
    game, moves = match.rules, match.moves.filter(number__lte=at).order_by("number")
    state = runner.fold(game, (codec.load_events(game, m.events, format=m.format) for m in moves))
    return Drawing(
        _places(match, state, game.picture(runner.view(game, state, None))),
        _places(match, state, game.picture_secrets(state.table)) if secrets else [],
    )


def _places(match: Match, state: Snapshot[Any], areas: list[Area]) -> list[Place]:
    return [
        Place(None, [area for area in areas if area.seat is None]),
        *(
            Place(seat, [a for a in areas if a.seat == seat.number], seat.number in state.waiting)
            for seat in match.roster
        ),
    ]
