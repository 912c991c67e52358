"""What the watchers of one public match cost a stranger's move, and how far behind they fall."""

import random
import statistics
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from benchmarks import audience, load, scripts
from benchmarks.scripts import MANIACS, Step
from config.server import connections
from games.live.limits import STREAMS
from harness.servers import Turnpost

MAX_RATIO = 3
"""The most that the stranger's move may take among watchers, against the same with none."""


@dataclass
class _Samples:
    idle: list[float] = field(default_factory=list)
    loaded: list[float] = field(default_factory=list)
    behind: list[float] = field(default_factory=list)
    rates: list[float] = field(default_factory=list)
    refusals: int = 0


def measure(web: Turnpost, *, crowds: Sequence[int], rounds: int, moves: int) -> dict[str, float]:
    """Time `moves` with no watcher, and then as many among each crowd, in each round."""
    connections.make_room_for(2 * max(crowds))
    each = STREAMS.default
    people = [scripts.new_player().token for _ in range(0, max(crowds), each)]
    tokens = [token for token in people for _ in range(each)]
    _one_round(web, tokens[:1], moves, _Samples())  # The warm-up.
    samples = defaultdict[int, _Samples](_Samples)
    for _ in range(rounds):
        for crowd in crowds:
            _one_round(web, tokens[:crowd], moves, samples[crowd])
    return {
        f"watchers_{crowd}_{name}": figure
        for crowd, taken in samples.items()
        for name, figure in _figures(taken).items()
    }


def misses(figures: Mapping[str, Any]) -> list[str]:
    return [
        f"{name} is {ratio:.2f}, and may be {MAX_RATIO} at most."
        for name, ratio in figures.items()
        if name.startswith("watchers_") and name.endswith("_vs_idle") and ratio > MAX_RATIO
    ]


def _one_round(web: Turnpost, tokens: Sequence[str], moves: int, samples: _Samples) -> None:
    players, strangers = ([scripts.new_player() for _ in range(2)] for _ in range(2))
    options = scripts.LONG_GAME[MANIACS]
    public = scripts.new_match(MANIACS, players, options=options, visibility="public")
    other = scripts.new_match(MANIACS, strangers, options=options)
    scripted = (
        scripts.script(public, players, 2 * moves),
        scripts.script(other, strangers, 2 * moves),
    )
    pairs = list(zip(*scripted, strict=True))

    samples.idle += _time_strangers(web, pairs[:moves])
    with audience.watching(web.port, public.id, tokens) as watchers:
        before, began = watchers.catch_up(public.version + moves), time.perf_counter()
        samples.loaded += _time_strangers(web, pairs[moves:])
        played = time.perf_counter()
        after, ended = watchers.catch_up(public.version + 2 * moves), time.perf_counter()
    samples.behind.append(ended - played)
    samples.rates.append((after.fetches - before.fetches) / (ended - began))
    samples.refusals += after.refusals - before.refusals
    load.settle()


def _time_strangers(web: Turnpost, pairs: Sequence[tuple[Step, Step]]) -> list[float]:
    """Time each stranger's move while the hints of a public match's move are being acted on."""
    seconds = []
    for watched, strangers in pairs:
        load.send_moves(web.port, [[watched]])
        time.sleep(random.uniform(0.02, 0.25))
        seconds += load.send_moves(web.port, [[strangers]])[1][0]
    return seconds


def _figures(samples: _Samples) -> dict[str, float]:
    idle, loaded = (
        statistics.quantiles(seconds, n=10, method="inclusive")
        for seconds in (samples.idle, samples.loaded)
    )
    return {
        "idle_move_ms": 1000 * idle[4],
        "move_ms": 1000 * loaded[4],
        "median_vs_idle": loaded[4] / idle[4],
        "p90_vs_idle": loaded[8] / idle[8],
        "slowest_move_ms": 1000 * max(samples.loaded),
        "fetches_a_second": statistics.median(samples.rates),
        "fetches_refused": samples.refusals,
        "seconds_behind": statistics.median(samples.behind),
    }
