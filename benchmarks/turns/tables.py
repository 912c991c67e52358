"""Two-seat matches, with the requests of each turn prepared."""

from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from benchmarks import load, scripts
from benchmarks.scripts import MANIACS


class Turn(NamedTuple):
    user: str
    requests: list[bytes]


Tables = dict[str, list[Turn]]
"""The turns that are left, by match."""


def deal(count: int, *, moves: int) -> Tables:
    return dict(_table(moves) for _ in range(count))


def _table(moves: int) -> tuple[str, list[Turn]]:
    players = [scripts.new_player() for _ in range(2)]
    match = scripts.new_match(MANIACS, players, options=scripts.LONG_GAME[MANIACS])
    users = {player.token: str(player.user.id) for player in players}
    seen, version, turns = dict.fromkeys(users, 0), match.version, []
    # Whoever defends against a borrow moves again with no notice, so both moves are one turn.
    script = scripts.script(match, players, moves, avoid="borrow")
    for token, steps in groupby(script, attrgetter("token")):
        reads = ["/api/v1/me/overview", f"/api/v1/matches/{match.id}/updates?after={seen[token]}"]
        made = [load.request(*step.with_replay()) for step in steps]
        turns.append(Turn(users[token], [*(load.request(path, token) for path in reads), *made]))
        seen[token] = version = version + len(made)
    return str(match.id), turns
