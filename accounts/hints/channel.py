"""Takes hints to the web workers through Redis. One that is lost is made good by the revision."""

import logging
import os
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from typing import Any, NamedTuple
from uuid import UUID

import msgspec
from django.conf import settings
from django.db import transaction
from redis import RedisError

from accounts.models import Hint
from webapi import redis

logger = logging.getLogger(__name__)

NAME = "turnpost:hints"
MOST_UNSENT = 10_000
GATHER_SECONDS = 0.01
"""The pause after each message, so that a busy process sends few, each with several hints."""
PING_SECONDS = 3


class Heard(NamedTuple):
    """A hint, as a web worker gets it."""

    user: UUID
    weight: int
    match: UUID | None
    version: int | None
    inbox: bool
    resync: bool


_decode = msgspec.json.Decoder(list[Heard]).decode


def publish_on_commit(hints: list[Hint]) -> None:
    if hints and settings.REDIS_URL:
        transaction.on_commit(partial(_publisher(os.getpid()).add, hints))


def subscribe() -> Iterator[list[Heard]]:
    """Yield hints from Redis, or raise `RedisError`. An empty list first says that it listens."""
    client: Any = redis.client(settings.REDIS_URL, "listening")
    with client.pubsub() as subscription:
        subscription.subscribe(NAME)
        is_listening, awaits_answer = False, True
        while True:
            message = subscription.get_message(timeout=PING_SECONDS)
            if message is None:
                if awaits_answer:
                    raise RedisError("It has stopped answering.")
                subscription.ping()
            elif message["type"] == "message":
                with suppress(msgspec.DecodeError):  # Another release's, during an upgrade.
                    yield _decode(message["data"])
            elif message["type"] == "subscribe":
                if is_listening:
                    raise RedisError("The connection was lost.")
                is_listening = True
                yield []
            awaits_answer = message is None


class _Publisher:
    """Publishes hints on a thread of its own, so that no change waits for Redis."""

    def __init__(self) -> None:
        self._unsent: deque[Hint] = deque(maxlen=MOST_UNSENT)
        self._has_work = threading.Event()
        threading.Thread(target=self._run, name="hints", daemon=True).start()

    def add(self, hints: list[Hint]) -> None:
        self._unsent.extend(hints)
        self._has_work.set()

    def _run(self) -> None:
        client, was_sent = redis.client(settings.REDIS_URL, "publishing"), True
        while self._has_work.wait():
            self._has_work.clear()
            if not (hints := [self._unsent.popleft() for _ in range(len(self._unsent))]):
                continue
            heard = [[getattr(hint, name) for name in Heard._fields] for hint in hints]
            try:
                client.publish(NAME, msgspec.json.encode(heard))
                was_sent = True
            except RedisError as error:
                if was_sent:
                    logger.warning("Live hints are not published until Redis answers: %s", error)
                was_sent = False
            time.sleep(GATHER_SECONDS if was_sent else 1)


@cache
def _publisher(pid: int) -> _Publisher:
    """Give this process's publisher. A forked Celery worker inherits no thread."""
    return _Publisher()
