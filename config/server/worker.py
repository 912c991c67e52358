"""The start of each web worker that `turnpost serve` spawns. Django is not set up yet."""

import gc
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from config.server import cores


def load(*, threads: int, connections: int, core_claims: Path | None) -> Callable[..., Any]:
    handler = get_wsgi_application()
    from config.server.gateway import Gateway  # It needs Django to be set up.

    if core_claims:
        cores.keep_to_one(core_claims)
    # A log line names no thread or process. `logging` documents these switches.
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    # What is loaded by now lives as long as the process, so the collector need not look at it.
    get_resolver().url_patterns  # noqa: B018
    gc.freeze()
    gc.set_threshold(10_000)  # By default it would run during most requests.
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    return Gateway(handler, threads=threads, connections=connections)


def _stop_with_parent() -> None:
    """End this worker with its parent. An orphan would hold the port, and serve with no clock."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
