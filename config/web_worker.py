"""The start of each web worker that `turnpost serve` spawns. Django is not set up yet."""

import multiprocessing
import os
import signal
import threading

from config.gateway import Gateway


def load() -> Gateway:
    from config.wsgi import application

    threading.Thread(target=_stop_with_parent, daemon=True).start()
    return Gateway(application)


def _stop_with_parent() -> None:
    """An orphaned worker would hold the port, and serve on with no clock."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
