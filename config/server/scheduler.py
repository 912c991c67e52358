"""The scheduler that `turnpost serve` runs when there is no Redis.

It calls what the Celery tasks call.
"""

import logging
import threading
from collections.abc import Callable
from functools import partial

from django.conf import settings
from django.db import close_old_connections

from games.scheduler import sweeps
from games.scheduler.sending import QUEUE

logger = logging.getLogger(__name__)

# Each has a thread to itself, so that a heavy deletion or a backlog holds up nobody's clock.
THREADS: dict[str, Callable[[], None]] = {
    "scheduler": partial(sweeps.sweep_matches, sweeps.process_matches),
    "scheduler-people": partial(sweeps.sweep_people, sweeps.process_people),
    "scheduler-queue": QUEUE.sweep,
}


class Scheduler:
    def __init__(self) -> None:
        self._stopped = threading.Event()
        self._threads = [
            threading.Thread(target=self._run, args=[sweep], name=name, daemon=True)
            for name, sweep in THREADS.items()
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()
        QUEUE.listen()

    def stop(self) -> None:
        self._stopped.set()
        QUEUE.stop()
        for thread in self._threads:
            thread.join(timeout=5 / len(self._threads))

    def _run(self, sweep: Callable[[], None]) -> None:
        while not self._stopped.is_set():
            try:
                sweep()
            except Exception:
                logger.exception("A sweep failed. The next one will try again.")
            close_old_connections()
            self._stopped.wait(settings.TURNPOST_SWEEP_SECONDS)
