"""A thread for each channel in each process, so that a slow provider holds up nothing else.

A Celery task that sent by itself would keep its worker from the timeouts. Losing a courier in
mid-send loses nothing, since the row's lease runs out.
"""

import logging
import threading
from functools import cache

from django.db import connection

from accounts.notifications import delivery

logger = logging.getLogger(__name__)


def wake(channel: str) -> None:
    _bell(channel).set()


@cache
def _bell(channel: str) -> threading.Event:
    bell = threading.Event()
    threading.Thread(target=_work, args=(channel, bell), name=channel, daemon=True).start()
    return bell


def _work(channel: str, bell: threading.Event) -> None:
    while bell.wait():
        bell.clear()
        try:
            delivery.drain(channel)
        except Exception:
            logger.exception("The %s courier failed. The next sweep wakes it again.", channel)
        finally:
            connection.close()
