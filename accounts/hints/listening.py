"""Where a web worker gets its hints: from Redis, and from their table while there is no Redis."""

import logging
import math
import time
from collections.abc import Callable
from typing import NoReturn

from django.conf import settings
from django.db import Error, connection
from django.db.models import Max, Q
from redis import RedisError

from accounts.hints import channel
from accounts.hints.channel import Heard
from accounts.models import Hint
from webapi.observability import logs

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.2
REDIS_RETRY_SECONDS = 5
LATE_SECONDS = 3
"""How long a skipped id is looked for, since transactions commit out of order."""
MOST_ROWS = 2000


class Listener:
    def __init__(self, hear: Callable[[list[Heard]], None], begin: Callable[[], None]) -> None:
        """Pass hints to `hear`. Call `begin` when a source starts, as earlier ones were missed."""
        self._hear, self._begin = hear, begin
        self._table: _TableReader | None = None

    def run(self) -> NoReturn:
        while True:
            if settings.REDIS_URL:
                self._listen_to_redis()
            until = time.monotonic() + (REDIS_RETRY_SECONDS if settings.REDIS_URL else math.inf)
            while time.monotonic() < until:
                self._poll()

    def _listen_to_redis(self) -> None:
        try:
            messages = channel.subscribe()
            next(messages)
            self._table = None
            connection.close()
            self._begin()
            for hints in messages:
                self._hear(hints)
        except RedisError as error:
            if self._table is None:
                logger.warning("Live hints come from the database until Redis answers: %s", error)

    def _poll(self) -> None:
        try:
            if self._table is None:
                self._table = _TableReader()
                self._begin()
            elif hints := self._table.read_new():
                self._hear(hints)
            time.sleep(POLL_SECONDS)
        except Error as error:
            logger.error("Live hints cannot be read. %s", logs.describe(error))
            self._table = None
            connection.close()
            time.sleep(1)


class _TableReader:
    def __init__(self) -> None:
        self._last: int = Hint.objects.aggregate(last=Max("id"))["last"] or 0
        self._skipped: dict[int, float] = {}
        """Each id, and until when to look for it."""

    def read_new(self) -> list[Heard]:
        now = time.monotonic()
        self._skipped = {id: until for id, until in self._skipped.items() if until > now}
        new = Hint.objects.filter(Q(id__gt=self._last) | Q(id__in=self._skipped)).order_by("id")
        rows = list(new.values_list("id", *Heard._fields)[:MOST_ROWS])
        for id, *_ in rows:
            self._skipped.pop(id, None)
            skipped = range(max(self._last + 1, id - 100), id)
            self._skipped |= dict.fromkeys(skipped, now + LATE_SECONDS)
            self._last = max(self._last, id)
        return [Heard(*row[1:]) for row in rows]
