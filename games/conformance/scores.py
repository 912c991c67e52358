"""Checks a game's scores: their shape, that they hide nothing, and that the ranks follow them."""

import random

from games.conformance.leaks import redealt
from games.conformance.simulation import Playout
from games.engine import scoring


def check(playout: Playout, rng: random.Random) -> None:
    game, end = playout.game, playout.steps[-1].after
    assert all(map(str.isidentifier, game.score_names)), "a score's name is not a code"
    for snapshot in [*playout.positions(5), end]:
        for seat in snapshot.playing:
            values = game.seat_score(snapshot.table, seat)
            assert len(values) <= len(game.score_names), "a score lacks a name"
            assert values or not game.score_names, "a score is empty"
            assert all(type(value) is int for value in values), "a score is not a whole number"
        twin = redealt(game, snapshot, None, rng)
        assert scoring.scores(game, twin) == scoring.scores(game, snapshot), "a score leaks"

    if game.score_names:
        final = {seat: tuple(game.seat_score(end.table, seat)) for seat in end.playing}
        for seat, score in final.items():
            ahead = sum(other > score for other in final.values())
            assert end.ranks[seat] == 1 + ahead, "the scores disagree with the ranks"
