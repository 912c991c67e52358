"""One round of the speed benchmark, in which each contender has its turn."""

import itertools
import json
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from benchmarks import load, pgbench, scripts
from benchmarks.load import CLIENTS
from benchmarks.peer import Peer
from benchmarks.reads import Reads
from benchmarks.scripts import MANIACS, MONKEYS, Player, Step
from games.matches import verification
from games.models import Match
from harness.processes import megabytes
from harness.servers import Turnpost

EARLY, LATE = 10, 300


@dataclass
class Bench:
    web: Turnpost
    peers: tuple[Peer, Peer]
    reads: Reads
    url: str
    folder: Path
    moves: int
    """How many moves each match has."""
    played: list[tuple[Match, int]] = field(default_factory=list)

    def round(self, *, matches: int, seconds: int, peer_first: bool) -> dict[str, float]:
        runs = [self._matches(number, 1) for number in range(CLIENTS * matches)]
        with_replay = [[step.with_replay() for step in self._matches(n, 1)] for n in range(CLIENTS)]
        replays = pgbench.commands(self.url, self.folder, clients=CLIENTS, seconds=seconds)
        on_postgres, without_storage = (
            partial(peer.moves_a_second, clients=CLIENTS, matches=matches, moves=self.moves)
            for peer in self.peers
        )
        # The two that are compared run back to back, and take turns to go first.
        before = on_postgres() if peer_first else None
        load.settle()
        ours, _ = load.send_moves(self.web.port, runs)
        stored = before or on_postgres()
        load.settle()
        rates = {"replay": load.send_moves(self.web.port, with_replay)[0]}
        rates |= self.reads.a_second(CLIENTS * self.moves // 2)
        in_memory = without_storage()
        limit = pgbench.moves_a_second(replays)
        return {
            "turnpost": ours,
            "peer": stored,
            "peer_in_memory": in_memory,
            "pgbench": limit,
            "vs_peer": ours / stored,
            "vs_pgbench": ours / limit,
            "late_vs_early": self._late_vs_early(pairs=matches * self.moves // 2),
        } | {name: rate / ours for name, rate in rates.items()}

    def memory(self, web: Turnpost, requests: int) -> list[int]:
        """Return a worker's megabytes after each fifth of a mix of sign-ups, moves and polls."""
        sizes, each = [], requests // 5 // CLIENTS
        for fifth in range(5):
            clients = []
            for client in range(CLIENTS):
                steps = self._matches(client, each // 5 // self.moves + 1)
                mix = itertools.chain.from_iterable(map(_visit, steps))
                clients.append([_sign_up(f"new{fifth}x{client}"), *itertools.islice(mix, each - 1)])
            load.send(web.port, clients)
            sizes.append(round(max(map(megabytes, web.workers()))))
        return sizes

    def verify(self) -> None:
        """Check that every move that was counted is in a log."""
        for match, moves in self.played:
            assert verification.verify(match_id=match.id, repair=False) is None
            assert match.moves.count() == 1 + moves

    def _matches(self, client: int, count: int) -> list[Step]:
        players = [scripts.new_player() for _ in range(2)]
        games = ((MANIACS, MONKEYS)[(client + number) % 2] for number in range(count))
        return [step for game in games for step in self._script(game, players, self.moves)]

    def _script(self, game: str, players: list[Player], moves: int) -> list[Step]:
        match = scripts.new_match(game, players, options=scripts.LONG_GAME[game])
        self.played.append((match, len(steps := scripts.script(match, players, moves))))
        return steps

    def _late_vs_early(self, *, pairs: int) -> float:
        """Send an early and a late move by turns, from one client, and compare their medians."""
        players = [scripts.new_player() for _ in range(2)]
        # A script begins at move 2. Early moves are those from 8 to 12.
        young = [self._script(MANIACS, players, EARLY + 1) for _ in range(pairs // 5)]
        old = [self._script(MANIACS, players, LATE + 48) for _ in range(pairs // 50 + 1)]
        load.send_moves(self.web.port, [s[:-5] for s in young] + [s[:-50] for s in old])
        early = [step for steps in young for step in steps[-5:]]
        late = [step for steps in old for step in steps[-50:]]
        first, second = ([load.request(*s) for s in each[: len(early)]] for each in (early, late))
        ratio = load.ratio_by_turns(self.web.port, first, second)
        load.send_moves(self.web.port, [late[len(early) :]])
        return ratio


def _sign_up(username: str) -> bytes:
    form = {"username": username, "password": "monkeys jump on beds"}
    return load.request("/api/v1/auth/register", "", json.dumps(form).encode())


def _visit(step: Step) -> list[bytes]:
    match = step.path.removesuffix("/moves")
    return [
        load.request("/api/v1/me/summary", step.token),
        load.request(match, step.token),
        load.request(*step),
        load.request(match, step.token, etag="*"),
        load.request("/api/v1/me", step.token),
    ]
