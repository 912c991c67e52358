"""Gives each web worker a core of its own, on Linux.

Only one of a worker's threads runs Python at a time. Left to roam, they wake one another across
cores at each handover, and the workers pile up on one core while another idles.
"""

import fcntl
import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path


def are_all_taken_by(workers: int) -> bool:
    """Say if there is a worker for each core. With fewer, pinning clashes with other programs."""
    return sys.platform == "linux" and workers == len(os.sched_getaffinity(0))


def keep_to_one(claims: Path) -> None:
    """Pin this worker to a core, in the background: the one that it replaces may still hold it."""
    threading.Thread(target=_claim_and_pin, args=[claims], daemon=True).start()


def _claim_and_pin(claims: Path) -> None:
    assert sys.platform == "linux"
    cores = sorted(os.sched_getaffinity(0))
    while (core := next((each for each in cores if _claim(claims, each)), None)) is None:
        time.sleep(1)
    _pin(os.getpid(), core)  # First, so that the threads which it is starting follow it.
    for thread in Path("/proc/self/task").glob("*"):
        _pin(int(thread.name), core)


def _claim(claims: Path, core: int) -> bool:
    """Try to take a core. The claim ends with its process."""
    claim = os.open(claims / f"core-{core}", os.O_CREAT | os.O_WRONLY)
    try:
        fcntl.flock(claim, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(claim)
        return False
    return True


def _pin(thread: int, core: int) -> None:
    assert sys.platform == "linux"
    with suppress(OSError):  # It has ended, or a sandbox forbids this. Only speed is at stake.
        os.sched_setaffinity(thread, {core})
        # A thread that wakes then waits its turn, and does not interrupt the one at work.
        os.sched_setscheduler(thread, os.SCHED_BATCH, os.sched_param(0))
