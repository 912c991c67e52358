"""Hands waiting work to threads by its rank, so that each rank still gets some turns."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from queue import Empty
from typing import Generic, TypeVar

from config.server.ranks import Rank

T = TypeVar("T")

MOST_PASSED_OVER = 8
"""How many of higher ranks may begin while a rank waits, before it is next."""
QUICK_SECONDS = 0.1
"""How long work runs before it is taken to be waiting, as for a lock, and not to need the core."""


class Turns(Generic[T]):
    """A queue by rank, in which watchers get one thread at most, and only while the core is free.

    Threads share one core, so work slows whatever runs beside it.
    """

    def __init__(self) -> None:
        self._waiting = {rank: deque[T]() for rank in Rank}
        self._passed_over = dict.fromkeys(Rank, 0)
        self._running: dict[int, tuple[Rank, float]] = {}
        """The rank of each thread's work, and when that began."""
        self._changed = threading.Condition()

    def put(self, item: T, rank: Rank) -> None:
        with self._changed:
            self._waiting[rank].append(item)
            self._wake_one()

    def discard(self, item: T, rank: Rank) -> bool:
        """Remove an item, and say whether it was still waiting."""
        with self._changed:
            if was_waiting := item in self._waiting[rank]:
                self._waiting[rank].remove(item)
            return was_waiting

    def look_again(self) -> bool:
        """Say if any work may begin, and wake a thread for it. Time alone can bring that about."""
        with self._changed:
            return self._wake_one()

    @contextmanager
    def take(self, timeout: float | None = None) -> Iterator[T]:
        """Wait for the next item, which counts as running during the block. Raises `Empty`."""
        with self._changed:
            self._changed.wait_for(lambda: self._next_rank() is not None, timeout)
            if (rank := self._next_rank()) is None:
                raise Empty
            item = self._waiting[rank].popleft()
            for other, waiting in self._waiting.items():
                if other == rank or not waiting:
                    self._passed_over[other] = 0
                elif other > rank:
                    self._passed_over[other] += 1
            self._running[threading.get_ident()] = rank, time.monotonic()
            self._wake_one()
        try:
            yield item
        finally:
            with self._changed:
                del self._running[threading.get_ident()]

    def _wake_one(self) -> bool:
        if may_begin := self._next_rank() is not None:
            self._changed.notify()
        return may_begin

    def _next_rank(self) -> Rank | None:
        ranks = [rank for rank, waiting in self._waiting.items() if waiting]
        if Rank.WATCHING in ranks and not self._has_room_for_a_watcher():
            ranks.remove(Rank.WATCHING)
        overdue = [rank for rank in ranks if self._passed_over[rank] >= MOST_PASSED_OVER]
        return min(overdue or ranks, default=None)

    def _has_room_for_a_watcher(self) -> bool:
        if any(rank is Rank.WATCHING for rank, _ in self._running.values()):
            return False
        lately = time.monotonic() - QUICK_SECONDS
        is_free = all(began < lately for _, began in self._running.values())
        return is_free or self._passed_over[Rank.WATCHING] >= MOST_PASSED_OVER
