"""Whole turns and sending; moves against boardgame.io and pgbench; reads, growth, streams and
watchers."""

import argparse
import json
import statistics
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchmarks import peer, setup
from benchmarks.stack import TWO_WORKERS, Site
from harness.servers import Postgres, Redis, Smtp, Turnpost

Figures = dict[str, float]
Serve = Callable[..., Turnpost]

ON_ONE_STACK = ("rounds", "growth", "streams", "watchers")
PARTS = (*ON_ONE_STACK, "turns", "sending")
RATES = ("turnpost", "peer", "peer_in_memory", "pgbench")
COLUMNS = (*RATES, "vs_peer", "vs_pgbench", "late_vs_early")


@dataclass
class Sizes:
    rounds: int
    matches: int
    requests: int
    moves: int = 100
    late_move: int = 2000
    live: int = 500
    streams: int = 10_000
    crowds: Sequence[int] = (300, 1000)


TINY = Sizes(
    rounds=1, matches=1, requests=2000, moves=10, late_move=60, live=5, streams=50, crowds=[30]
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=11)
    parser.add_argument("--matches", type=int, default=2, help="for each client, in a round")
    parser.add_argument("--requests", type=int, default=100_000, help="while memory is watched")
    parser.add_argument("--only", choices=PARTS, help="run one part")
    parser.add_argument("--tiny", action="store_true", help="only check that it all works")
    asked = parser.parse_args()
    sizes = TINY if asked.tiny else Sizes(asked.rounds, asked.matches, asked.requests)
    parts = [asked.only] if asked.only else PARTS
    setup.require("postgres", "redis-server")
    if "rounds" in parts:
        setup.require("pgbench", "node", "npm")

    with setup.scratch_folder() as folder, Postgres(durable=True) as postgres:
        setup.use_database(postgres.new_database("empty"), folder)
        site = Site(folder, postgres, quick=asked.tiny)
        found: dict[str, object] = {}
        if set(parts) & set(ON_ONE_STACK):
            found |= _on_one_stack(site, parts, sizes)
        if "turns" in parts:
            found |= _report("Whole turns", _turns(site, asked.tiny))
        if "sending" in parts:
            found |= _report("Sending", _sending(site, asked.tiny))
        print(json.dumps(found))
        if "watchers" in parts and not asked.tiny:
            _judge_watchers(found)


def _on_one_stack(site: Site, parts: Sequence[str], sizes: Sizes) -> dict[str, object]:
    folder, url = site.folder, site.use_copy("turnpost", of="empty")
    with ExitStack() as running:
        redis, smtp = running.enter_context(Redis()), running.enter_context(Smtp())
        serve = partial(
            Turnpost,
            folder,
            DATABASE_URL=url,
            REDIS_URL=redis.url,
            EMAIL_URL=smtp.url,
            TURNPOST_LIMITS=setup.HIGH_LIMITS,
        )
        web = serve(TWO_WORKERS)
        for process in (web, web.celery("worker", "--concurrency", 2), web.celery("beat")):
            running.enter_context(process)

        found: dict[str, object] = {}
        if "rounds" in parts:
            found |= _rounds(web, serve, url, site.postgres.new_database("peer"), folder, sizes)
        if "growth" in parts:
            found |= _report("Growth", _growth(web, serve, sizes))
        if "streams" in parts:
            found |= _report(f"Among {sizes.streams:,} streams", _streams(serve, sizes))
        if "watchers" in parts:
            found |= _report("A stranger's move among watchers", _watchers(serve, sizes))
        return found


# These import late what needs Django to be set up.


def _rounds(
    web: Turnpost, serve: Serve, url: str, peer_url: str, folder: Path, sizes: Sizes
) -> dict[str, object]:
    from benchmarks.reads import Reads
    from benchmarks.rounds import Bench

    peer.install(folder)
    with peer.Peer(folder, peer_url) as stored, peer.Peer(folder) as in_memory:
        bench = Bench(web, (stored, in_memory), Reads(web.port), url, folder, sizes.moves)
        bench.round(matches=1, seconds=1, peer_first=False)  # The warm-up.
        print(f"{'Round':8}" + "".join(f"{name:>15}" for name in COLUMNS))
        results, matches = [], sizes.matches
        for number in range(1, sizes.rounds + 1):
            results.append(bench.round(matches=matches, seconds=matches, peer_first=not number % 2))
            _print_row(number, results[-1])
    medians = {name: statistics.median(each[name] for each in results) for name in results[0]}
    _print_row("Median", medians)
    moves = {name: round(medians.pop(name), 3) for name in COLUMNS}
    reads = _report("Requests a second, in plain moves a second", medians)
    bench.verify()
    with serve() as one_worker:
        memory = bench.memory(one_worker, sizes.requests)
    print(f"One web worker over {sizes.requests} requests, in MB: {memory}")
    return {**moves, **reads, "worker_mb": memory}


def _growth(web: Turnpost, serve: Serve, sizes: Sizes) -> Figures:
    from benchmarks import growth

    found = growth.long_match(web.port, late=sizes.late_move, matches=2 * sizes.matches)
    with serve() as one_worker:
        return found | growth.heavy_account(one_worker, live=sizes.live, finished=5 * sizes.live)


def _streams(serve: Serve, sizes: Sizes) -> Figures:
    from benchmarks.streams import measure

    with serve() as holder, serve() as plain:
        return measure(holder, plain, streams=sizes.streams, rounds=sizes.rounds, moves=sizes.moves)


def _watchers(serve: Serve, sizes: Sizes) -> Figures:
    from benchmarks.watchers import measure

    with serve() as web:
        return measure(web, crowds=sizes.crowds, rounds=sizes.rounds, moves=sizes.moves // 5)


def _judge_watchers(found: Mapping[str, object]) -> None:
    from benchmarks.watchers import misses

    if missed := misses(found):
        sys.exit("\n".join(missed))


def _turns(site: Site, tiny: bool) -> Figures:
    from benchmarks.turns import cases

    return cases.measure(site, cases.TINY if tiny else cases.Sizes())


def _sending(site: Site, tiny: bool) -> Figures:
    from benchmarks.sending import cases

    return cases.measure(site, cases.TINY if tiny else cases.Sizes())


def _report(title: str, figures: Figures) -> Figures:
    print(title, *(f"  {name:36}{n:10.2f}" for name, n in figures.items()), sep="\n", flush=True)
    return {name: round(number, 3) for name, number in figures.items()}


def _print_row(label: object, row: Figures) -> None:
    cells = (f"{row[name]:15.{0 if name in RATES else 2}f}" for name in COLUMNS)
    print(f"{label!s:8}{''.join(cells)}", flush=True)


if __name__ == "__main__":
    main()
