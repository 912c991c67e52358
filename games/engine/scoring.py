"""Each seat's score, in the shape that is stored and shown."""

from typing import Any, TypeAlias

from games.engine.contract import Game
from games.engine.snapshot import Snapshot

Scores: TypeAlias = list[list[dict[str, Any]] | None]
"""By seat: a list of `{"name", "value"}`, most important first."""


def scores(game: Game[Any, Any], snapshot: Snapshot[Any]) -> Scores | None:
    """Score the seats, if the game keeps score.

    A seat that is out has no score: it ranks by when it left, whatever it held.
    """
    if not game.score_names:
        return None
    found: Scores = [None] * snapshot.seat_count
    for seat in snapshot.playing:
        parts = zip(game.score_names, game.seat_score(snapshot.table, seat), strict=False)
        found[seat] = [{"name": name, "value": value} for name, value in parts]
    return found
