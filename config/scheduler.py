"""The scheduler that `turnpost serve` runs when there is no Redis.

It calls what the Celery tasks call. Mail has its own thread, so it cannot hold up a timeout.
"""

import logging
import threading
from collections.abc import Callable

from django.conf import settings
from django.db import close_old_connections

from accounts.notifications import delivery
from games.services import clock

logger = logging.getLogger(__name__)


class Scheduler:
    def __init__(self) -> None:
        self._mail_is_due = threading.Event()
        self._stopped = threading.Event()
        self._threads = [
            threading.Thread(target=self._keep_time, name="clock", daemon=True),
            threading.Thread(target=self._send_mail, name="mail", daemon=True),
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._mail_is_due.set()
        for thread in self._threads:
            thread.join(timeout=5)

    def _keep_time(self) -> None:
        while not self._stopped.is_set():
            _survive(lambda: clock.sweep(clock.attend))
            self._mail_is_due.set()
            self._stopped.wait(settings.TURNPOST_SWEEP_SECONDS)

    def _send_mail(self) -> None:
        while self._mail_is_due.wait() and not self._stopped.is_set():
            self._mail_is_due.clear()
            _survive(lambda: delivery.sweep(delivery.deliver))


def _survive(sweep: Callable[[], None]) -> None:
    try:
        sweep()
    except Exception:
        logger.exception("A sweep failed. The next one will try again.")
    finally:
        close_old_connections()
