"""The reads that an app makes, for people with 5 live and 30 finished matches."""

from itertools import cycle, islice

from benchmarks import bulk, load, scripts
from benchmarks.load import CLIENTS
from benchmarks.scripts import MANIACS, MONKEYS, Player
from games.models import Match

PAIRS = 4
HOME = "/api/v1/me/summary", "/api/v1/me/overview"


class Reads:
    def __init__(self, port: int) -> None:
        self._port = port
        self._seats: list[tuple[str, Match]] = []
        for pair in range(PAIRS):
            players = [scripts.new_player() for _ in range(2)]
            # Of many lengths, since a replay's cost depends on the distance from a checkpoint.
            for match in add_matches(players, lengths=range(40 + pair, 60, PAIRS), finished=30):
                self._seats += [(player.token, match) for player in players]

    def a_second(self, requests: int) -> dict[str, float]:
        matches = [(f"/api/v1/matches/{match.id}", token) for token, match in self._seats]
        updates = [
            (f"/api/v1/matches/{match.id}/updates?after={match.version - 1}", token)
            for token, match in self._seats
        ]
        summaries, overviews = ([(p, token) for token, _ in self._seats] for p in HOME)
        polled = {"match": matches, "updates": updates, "summary": summaries, "overview": overviews}
        found = {}
        for name, asked in polled.items():
            polls = [load.poll(self._port, *each) for each in asked]
            found[f"unchanged_{name}"] = self._rate(polls, 4 * requests)
            if name != "summary":
                found[name] = self._rate([load.request(*each) for each in asked], requests)
        return found

    def _rate(self, kinds: list[bytes], count: int) -> float:
        requests = list(islice(cycle(kinds), count))
        return load.send(self._port, [requests[at::CLIENTS] for at in range(CLIENTS)])[0]


def add_matches(players: list[Player], *, lengths: range, finished: int) -> list[Match]:
    """Add a live match of each length and some finished ones, and return the live ones."""
    done = scripts.play(scripts.new_match(MANIACS, players), players, 5000, to_win=True)
    bulk.add_copies(done, finished - 1)
    return [
        scripts.play(scripts.new_match(game, players, options=scripts.LONG_GAME[game]), players, n)
        for game, n in zip(cycle((MANIACS, MONKEYS)), lengths)
    ]
