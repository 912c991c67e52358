"""The scheduler that `turnpost serve` runs: always with no Redis, or else while Celery is silent.

It calls what the Celery tasks call.
"""

import logging
import threading
from collections.abc import Callable
from datetime import datetime
from functools import partial

from django.conf import settings
from django.db import close_old_connections
from django.utils import timezone

from accounts.sending.queue import QUEUE
from games.clocks.outages import longest_silence
from games.scheduler import stand_in
from turnpost import subjects

logger = logging.getLogger(__name__)


class Scheduler:
    def __init__(self) -> None:
        self.is_sweeping = not settings.REDIS_URL
        self._watching_since: datetime | None = None
        self._stopped = threading.Event()
        # Each has a thread to itself, so that a heavy deletion or a backlog holds up no clock.
        jobs: dict[str, Callable[[], None]] = {
            f"scheduler-{sweep.name}": partial(self._sweep, sweep)
            for subject in subjects.installed()
            for sweep in subject.sweeps
        }
        if settings.REDIS_URL:
            jobs["scheduler-watch"] = self.watch_celery
        self._threads = [
            threading.Thread(target=self._repeat, args=[job], name=name, daemon=True)
            for name, job in jobs.items()
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()
        # A listener cannot be called off, so a stand-in sends at each sweep instead.
        if not settings.REDIS_URL:
            QUEUE.listen()

    def stop(self) -> None:
        self._stopped.set()
        QUEUE.stop()
        for thread in self._threads:
            thread.join(timeout=5 / len(self._threads))

    def watch_celery(self) -> None:
        """Take the sweeps over, or hand them back. Both may sweep at once, and no harm is done."""
        # Celery gets time to start with us, and to come back with the database if this read fails.
        since, self._watching_since = self._watching_since or timezone.now(), None
        is_there = stand_in.is_celery_sweeping()
        self._watching_since = since
        if is_there and self.is_sweeping:
            logger.warning("Celery is sweeping, so this web server has handed the sweeps back.")
            self.is_sweeping = False
        elif not (is_there or self.is_sweeping) and timezone.now() > since + longest_silence():
            logger.warning(
                "Celery is not sweeping, so this web server has taken over deadlines and sending. "
                "Check Redis, and start `celery -A config worker` and `celery -A config beat`."
            )
            self.is_sweeping = True
        if self.is_sweeping:
            stand_in.note_standing_in()

    def _sweep(self, sweep: subjects.Sweep) -> None:
        if self.is_sweeping:
            sweep.find(sweep.process)

    def _repeat(self, job: Callable[[], None]) -> None:
        while not self._stopped.is_set():
            try:
                job()
            except Exception:
                logger.exception("A sweep failed. The next one will try again.")
            close_old_connections()
            self._stopped.wait(settings.TURNPOST_SWEEP_SECONDS)
