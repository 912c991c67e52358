"""Checks a game's scores: their shape, that they hide nothing, and that the ranks follow them."""

import random

from games.conformance.leaks import AFTER_REDEAL, redealt
from games.conformance.rules import Rule
from games.conformance.simulation import Playout
from games.engine import scoring


def check(playout: Playout, rng: random.Random) -> None:
    game, end = playout.game, playout.steps[-1].after
    names = list(game.score_names)
    for name in names:
        Rule.SCORE_CODES.require(name.isidentifier(), "{!r} is not a code", name)
    for snapshot in [*playout.positions(5), end]:
        for seat in snapshot.playing:
            values = game.seat_score(snapshot.table, seat)
            fits = bool(names) <= len(values) <= len(names) and set(map(type, values)) <= {int}
            found = "seat {} scores {}, for the names {}"
            Rule.SCORE_SHAPE.require(fits, found, seat, values, names, at=snapshot)
        twin = redealt(game, snapshot, None, rng)
        ours, twins = scoring.scores(game, snapshot), scoring.scores(game, twin)
        Rule.SCORE_SECRET.require_same(ours, twins, AFTER_REDEAL, "everybody", at=snapshot)

    if names:
        final = {seat: tuple(game.seat_score(end.table, seat)) for seat in end.playing}
        for seat, score in final.items():
            agrees = end.ranks[seat] == 1 + sum(other > score for other in final.values())
            found = "the scores by seat are {}, and the ranks {}"
            Rule.SCORE_RANKS.require(agrees, found, final, end.ranks, at=end)
