"""The scheduler that `turnpost serve` runs when there is no Redis.

It calls what the Celery tasks call.
"""

import logging
import threading
from functools import partial

from django.conf import settings
from django.db import close_old_connections

from accounts.notifications import couriers, delivery
from games.services import sweeps

logger = logging.getLogger(__name__)

SWEEPS = (
    partial(sweeps.sweep_matches, sweeps.attend_matches),
    partial(sweeps.sweep_people, sweeps.attend_people),
    partial(delivery.sweep, couriers.wake),
)


class Scheduler:
    def __init__(self) -> None:
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, name="scheduler", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join(timeout=5)

    def _run(self) -> None:
        while not self._stopped.is_set():
            for sweep in SWEEPS:
                try:
                    sweep()
                except Exception:
                    logger.exception("A sweep failed. The next one will try again.")
                close_old_connections()
            self._stopped.wait(settings.TURNPOST_SWEEP_SECONDS)
