"""The start of each web worker that `turnpost serve` spawns. Django is not set up yet."""

import gc
import multiprocessing
import os
import signal
import threading

from django.urls import get_resolver

from config.gateway import Gateway


def load() -> Gateway:
    from config.wsgi import application

    # What is loaded by now lives as long as the process, so the collector need not look at it.
    get_resolver().url_patterns  # noqa: B018
    gc.freeze()
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    return Gateway(application)


def _stop_with_parent() -> None:
    """An orphaned worker would hold the port, and serve on with no clock."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
