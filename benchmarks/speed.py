"""Moves a second against boardgame.io and pgbench, the cost of a late move, and memory."""

import argparse
import json
import statistics
from contextlib import ExitStack
from functools import partial

from benchmarks import peer, setup
from harness.servers import Postgres, Redis, Smtp, Turnpost

MATCH_LENGTH = 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=11)
    parser.add_argument("--matches", type=int, default=2, help="for each client, in a round")
    parser.add_argument("--requests", type=int, default=100_000, help="while memory is watched")
    parser.add_argument("--tiny", action="store_true", help="only check that it all works")
    asked = parser.parse_args()
    setup.require("postgres", "pgbench", "redis-server", "node", "npm")

    with ExitStack() as running:
        folder = running.enter_context(setup.scratch_folder())
        postgres = running.enter_context(Postgres(durable=True))
        redis, smtp = running.enter_context(Redis()), running.enter_context(Smtp())
        setup.use_database(url := postgres.new_database("turnpost"), folder)
        peer.install(folder)
        serve = partial(
            Turnpost,
            folder,
            DATABASE_URL=url,
            REDIS_URL=redis.url,
            EMAIL_URL=smtp.url,
            TURNPOST_LIMITS=setup.HIGH_LIMITS,
        )
        web = serve(("turnpost", "serve", "--workers", 2))
        peers = peer.Peer(folder, postgres.new_database("peer")), peer.Peer(folder)
        for process in (web, web.celery("worker", "--concurrency", 2), web.celery("beat"), *peers):
            running.enter_context(process)

        sizes = (
            (1, 1, 10, 2000)
            if asked.tiny
            else (asked.rounds, asked.matches, MATCH_LENGTH, asked.requests)
        )
        rounds, matches, moves, requests = sizes
        from benchmarks.rounds import Bench  # It needs Django to be set up.

        bench = Bench(web, peers, url, folder, moves)
        bench.round(matches=1, seconds=1, peer_first=False)  # The warm-up.
        print(f"{'Round':8}" + "".join(f"{name:>15}" for name in COLUMNS))
        results = []
        for number in range(1, rounds + 1):
            results.append(
                bench.round(matches=matches, seconds=matches, peer_first=number % 2 == 0)
            )
            _print_row(number, results[-1])
        medians = {name: statistics.median(each[name] for each in results) for name in COLUMNS}
        _print_row("Median", medians)
        bench.verify()
        with serve() as one_worker:
            memory = bench.memory(one_worker, requests)
        print(f"One web worker over {requests} requests, in MB: {memory}")
        print(
            json.dumps({name: round(medians[name], 3) for name in COLUMNS} | {"worker_mb": memory})
        )


COLUMNS = (
    "turnpost",
    "peer",
    "peer_in_memory",
    "pgbench",
    "vs_peer",
    "vs_pgbench",
    "late_vs_early",
)


def _print_row(label: object, row: dict[str, float]) -> None:
    cells = (f"{row[name]:15.{2 if 'vs' in name else 0}f}" for name in COLUMNS)
    print(f"{label!s:8}{''.join(cells)}", flush=True)


if __name__ == "__main__":
    main()
