"""The start of each web worker that `turnpost serve` spawns. Django is not set up yet."""

import gc
import logging
import multiprocessing
import os
import signal
import threading
from pathlib import Path

from django.urls import get_resolver

from config import cores
from config.gateway import Gateway


def load(*, threads: int, core_claims: Path | None) -> Gateway:
    from config.wsgi import application

    if core_claims:
        cores.keep_to_one(core_claims)
    # A log line names no caller, thread or process. `logging` documents these switches.
    logging._srcfile = None
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    # What is loaded by now lives as long as the process, so the collector need not look at it.
    get_resolver().url_patterns  # noqa: B018
    gc.freeze()
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    return Gateway(application, threads=threads)


def _stop_with_parent() -> None:
    """An orphaned worker would hold the port, and serve on with no clock."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
