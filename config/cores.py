"""Gives each web worker a core of its own, on Linux.

Only one of a worker's threads runs Python at a time. Left to roam, they wake one another across
cores at each handover, and the workers pile up on one core while another idles.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path


def are_all_taken_by(workers: int) -> bool:
    """With fewer workers than cores, fixed places would clash with other programs'."""
    return sys.platform == "linux" and workers == len(os.sched_getaffinity(0))


def keep_to_one(claims: Path) -> None:
    """For this thread, and those that it starts. If it is forbidden, only speed is lost."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setaffinity(0, {_claim(claims, os.sched_getaffinity(0))})
            # A thread that wakes then waits its turn, and does not interrupt the one at work.
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def _claim(claims: Path, cores: set[int]) -> int:
    """The claim ends with the process, so the worker that replaces a dead one gets its core."""
    import fcntl  # Windows has none.

    for core in sorted(cores):
        claim = os.open(claims / f"core-{core}", os.O_CREAT | os.O_WRONLY)
        with suppress(BlockingIOError):
            fcntl.flock(claim, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return core
        os.close(claim)
    raise OSError("Every core is taken.")
