"""What a long match and a heavy account cost, against a short match and a light account."""

import json
import random
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.utils import timezone

from benchmarks import bulk, load, reads, scripts
from benchmarks.scripts import MANIACS, Player, Step
from games.matches.loading import live_seats
from games.models import CatchUp
from harness import processes
from harness.servers import Turnpost

EARLY = 50
TIMED = 16
"""How many moves of each match are timed, so that every distance from a checkpoint counts once."""
SEATS = 5
"""The seats of a long match. Fewer run out of turns too soon."""


def long_match(port: int, *, late: int, matches: int) -> dict[str, float]:
    """Return the time at move `late` over that at move `EARLY`."""
    players = [scripts.new_player() for _ in range(SEATS)]
    young, old = (
        [step for _ in range(matches) for step in _steps_around(port, players, number)]
        for number in (EARLY, late)
    )
    requests = [r for pair in zip(young, old, strict=True) for s in pair for r in _move_and_read(s)]
    _, [all_times] = load.send(port, [requests])
    early_move, early_read, late_move, late_read = (
        statistics.median(all_times[at::4]) for at in range(4)
    )
    return {"late_replay": late_move / early_move, "late_updates": late_read / early_read}


def heavy_account(web: Turnpost, *, live: int, finished: int) -> dict[str, float]:
    """Measure a heavy account's requests. `web` has one worker, which has done nothing else."""
    light, heavy = ([scripts.new_player() for _ in range(2)] for _ in range(2))
    reads.add_matches(light, lengths=range(5), finished=30)
    [match] = reads.add_matches(heavy, lengths=range(EARLY, EARLY + 1), finished=finished)
    bulk.add_copies(match, live - 1)
    found = {}
    for path in reads.HOME:
        few, many = ([load.poll(web.port, path, each[0].token)] * 300 for each in (light, heavy))
        found[f"heavy_unchanged_{path.rpartition('/')[2]}"] = load.ratio_by_turns(
            web.port, few, many
        )

    with load.call(web.port, "GET", "/api/v1/me/export", heavy[0].token) as answer:
        assert len(json.load(answer)["matches"]) == live + finished
    found["export_worker_mb"] = max(processes.megabytes(pid, peak=True) for pid in web.workers())

    until = {"until": (timezone.now() + timedelta(days=7)).isoformat()}
    for name, change in {
        "vacation": ("PUT", "/api/v1/me/vacation", heavy[0].token, until),
        "deletion": ("DELETE", "/api/v1/me", heavy[0].token, None),
    }.items():
        own, others = _waits(web.port, change, opponent=heavy[1], stranger=light[0])
        found |= {f"{name}_seconds": own, f"{name}_longest_wait": others}
    assert not _live_matches(heavy[0])
    return found


def _steps_around(port: int, players: list[Player], number: int) -> list[Step]:
    """Play a new match nearly up to this move, and return the steps that are left."""
    wanted = number - 1  # The deal is move 1.
    for _ in range(20):  # Somebody may win too soon.
        match = scripts.new_match(MANIACS, players, options=scripts.LONG_GAME[MANIACS])
        # A borrow takes two moves.
        if len(steps := scripts.script(match, players, wanted, avoid="capture")) == wanted:
            load.send_moves(port, [steps[:-TIMED]])
            return steps[-TIMED:]
    raise RuntimeError(f"No match lasted for {wanted} moves.")


def _move_and_read(step: Step) -> list[bytes]:
    updates = step.path.replace("/moves", f"/updates?after={json.loads(step.body)['version']}")
    return [load.request(*step.with_replay()), load.request(updates, step.token)]


def _waits(
    port: int, change: tuple[str, str, str, object], *, opponent: Player, stranger: Player
) -> tuple[float, float]:
    """Return a change's seconds, and the longest wait of two others, who lock their matches."""

    def timed(*request: Any) -> float:
        began = time.perf_counter()
        with load.call(port, *request) as answer:
            assert answer.status < 300 or answer.status == 409, answer.read()
        return time.perf_counter() - began

    others = [(player.token, _live_matches(player)) for player in (opponent, stranger)]
    longest = 0.0
    with ThreadPoolExecutor() as pool:
        own = pool.submit(timed, *change)
        while not own.done() or CatchUp.objects.exists():
            for token, ids in others:
                orders = f"/api/v1/matches/{random.choice(ids)}/orders"
                longest = max(longest, timed("PUT", orders, token, {}))
    return own.result(), longest


def _live_matches(player: Player) -> list[UUID]:
    return list(live_seats(viewer=player.user).values_list("match", flat=True))
