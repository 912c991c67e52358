"""Whether an account with a great many phones holds up the pushes of strangers."""

import statistics
import time

from benchmarks import bulk
from benchmarks.sending.lobbies import Lobby, first_pushes, wait_at_most
from benchmarks.stack import Stack
from harness.receivers import Fcm


def measure(
    stack: Stack, fcm: Fcm, devices: int, strangers: int, *, cap: float
) -> dict[str, float]:
    warm_up, alone, behind = ([Lobby().with_phones() for _ in range(strangers)] for _ in range(3))
    hoarder = Lobby()
    bulk.add_devices(hoarder.host.user, devices - 1)
    hoarder.with_phones()

    _delays(stack, fcm, warm_up, cap)
    usual, told = _delays(stack, fcm, alone, cap)
    if not told:
        raise RuntimeError("No stranger was told of their turn.")
    hoarder.start(stack.port)
    delays, told = _delays(stack, fcm, behind, cap)
    return {
        "strangers_delay_alone_s": statistics.median(usual),
        "strangers_delay_behind_s": statistics.median(delays),
        "strangers_longest_alone_s": max(usual),
        "strangers_longest_behind_s": max(delays),
        "strangers_told_behind": told,
    }


def _delays(stack: Stack, fcm: Fcm, lobbies: list[Lobby], cap: float) -> tuple[list[float], int]:
    """Return each host's wait for their push, up to the cap, and how many got one."""
    since = len(fcm.pushes)
    started = [lobby.start(stack.port) for lobby in lobbies]
    matches = {each.match for each in started}
    wait_at_most(cap, lambda: matches <= first_pushes(fcm, "your_turn", since).keys())
    told, now = first_pushes(fcm, "your_turn", since), time.time()
    delays = [max(told.get(each.match, now) - each.at, 0) for each in started]
    return delays, len(matches & told.keys())
