"""Whether a slow provider lets everybody be told, and reminded, before their time runs out."""

import time

from benchmarks.sending.lobbies import Lobby, first_pushes, wait_at_most
from benchmarks.stack import Stack
from games.lobby.match_settings import ClockSettings
from harness.receivers import Fcm


def measure(stack: Stack, fcm: Fcm, matches: int, turn_seconds: int) -> dict[str, float]:
    """Count the pushes that the provider answers before their deadlines, while nobody moves."""
    clock = ClockSettings(turn_seconds=turn_seconds)
    lobbies, since = [Lobby(clock=clock).with_phones() for _ in range(matches)], len(fcm.pushes)
    started = [lobby.start(stack.port) for lobby in lobbies]

    def in_time(kind: str) -> int:
        came = first_pushes(fcm, kind, since)
        return sum(came.get(s.match, s.deadline) + fcm.delay < s.deadline for s in started)

    left = started[-1].deadline - time.time()
    wait_at_most(left, lambda: in_time("your_turn") == in_time("reminder") == matches)
    if not in_time("your_turn"):
        raise RuntimeError("Nobody on a short clock was told of their turn.")
    return {
        "short_clock_matches": matches,
        "told_in_time": in_time("your_turn"),
        "reminded_in_time": in_time("reminder"),
    }
