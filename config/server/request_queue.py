"""Where requests wait for a thread. It is bounded in depth and in time.

All but `_work` runs on the event loop, so the bookkeeping needs no lock.
"""

import asyncio
import threading
import time
from collections import Counter, deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from queue import Empty
from typing import Any, TypeVar

from django.db import connections
from django.utils.translation import gettext_noop

from config.server.ranks import Rank
from config.server.turns import Turns
from webapi.http.lanes import LONGEST_WAIT, Lane
from webapi.problems import Unavailable

T = TypeVar("T")

MAX_DEPTH = 1000
"""The room for requests of each rank, so that watchers cannot take the room of a move."""
MAX_LANE_DEPTH = MAX_DEPTH // 2
CHECK_SECONDS = 0.1
SPARE_THREAD_SECONDS = 5

OVERLOADED = gettext_noop("The server is overloaded. Try again shortly.")


class Abandoned(Exception):
    """Nobody is waiting for the answer."""


class _Job:
    def __init__(self, work: Callable[[], Any], lane: Lane | None, rank: Rank) -> None:
        self.lane, self.rank, self.since = lane, rank, time.monotonic()
        self.offered_as: Rank | None = None
        """Its rank once it is first in its lane: the best of those that it holds up."""
        self.key: object = lane.key if lane else self
        self.answer: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        self.work = [work]
        """The work, in a list: whoever pops it, a thread or `refuse`, is the one to answer."""

    def refuse(self, reason: Exception) -> None:
        with suppress(IndexError):
            self.work.pop()
            self.settle(self.answer.set_exception, reason)

    def settle(self, setter: Callable[[Any], None], outcome: object) -> None:
        if not self.answer.cancelled():
            setter(outcome)


class RequestQueue:
    """Runs work on threads. A spare one is started while all are held up, as by locks."""

    def __init__(self, *, threads: int, spare_threads: int) -> None:
        self._threads, self._spares = threads, threading.Semaphore(spare_threads)
        self._lanes: dict[object, deque[_Job]] = {}
        self._ready = Turns[_Job]()
        """The first job of each lane."""
        self._depths = Counter[Rank]()
        self._last_start, self._is_checking = 0.0, False
        for _ in range(threads):
            threading.Thread(target=self._work, name="django", daemon=True).start()

    async def run(
        self,
        work: Callable[[], T],
        *,
        lane: Lane | None = None,
        rank: Rank = Rank.ORDINARY,
        unless: Callable[[], Awaitable[object]] | None = None,
    ) -> T:
        """Run `work`. Raise `Unavailable` after a long wait, or `Abandoned` once `unless` ends."""
        self._add(job := _Job(work, lane, rank))
        watcher = None
        try:
            if unless and self._depths.total() > self._threads:
                watcher = asyncio.ensure_future(unless())
                watcher.add_done_callback(lambda _: job.refuse(Abandoned()))
            answer: T = await job.answer
            return answer
        finally:
            self._remove(job)
            if watcher:
                watcher.cancel()

    def depth(self, rank: Rank) -> int:
        """Count the requests of this rank that are waiting or running."""
        return self._depths[rank]

    def _add(self, job: _Job) -> None:
        if self._depths[job.rank] >= MAX_DEPTH:
            raise Unavailable(OVERLOADED)
        line = self._lanes.setdefault(job.key, deque())
        if job.lane and len(line) >= MAX_LANE_DEPTH:
            raise Unavailable(job.lane.refusal)
        self._depths[job.rank] += 1
        line.append(job)
        self._offer(line[0], job.rank)
        self._check_soon()

    def _remove(self, job: _Job) -> None:
        self._depths[job.rank] -= 1
        if not job.work:  # If it was refused, it must not use up a turn of its rank.
            self._withdraw(job)
        line = self._lanes[job.key]
        was_first = line[0] is job
        line.remove(job)
        if not line:
            del self._lanes[job.key]
        elif was_first:
            self._offer(line[0], min(each.rank for each in line))

    def _offer(self, job: _Job, rank: Rank) -> None:
        if job.offered_as is None or (rank < job.offered_as and self._withdraw(job)):
            job.offered_as = rank
            self._ready.put(job, rank)

    def _withdraw(self, job: _Job) -> bool:
        """Take a job back from the threads, and say whether it was still waiting for one."""
        return job.offered_as is not None and self._ready.discard(job, job.offered_as)

    def _check_soon(self) -> None:
        if self._lanes and not self._is_checking:
            self._is_checking = True
            asyncio.get_running_loop().call_later(CHECK_SECONDS, self._check)

    def _check(self) -> None:
        now, self._is_checking = time.monotonic(), False
        for first, *behind in self._lanes.values():
            if now - first.since > LONGEST_WAIT:
                first.refuse(Unavailable(OVERLOADED))
            for job in behind:
                if job.lane and now - job.since > job.lane.seconds:
                    job.refuse(Unavailable(job.lane.refusal))
        is_held_up = self._ready.look_again() and now - self._last_start > CHECK_SECONDS
        if is_held_up and self._spares.acquire(blocking=False):
            threading.Thread(target=self._work_as_spare, name="spare", daemon=True).start()
        self._check_soon()

    def _work(self) -> None:
        while True:
            with self._ready.take() as job:
                self._do(job)

    def _work_as_spare(self) -> None:
        until = time.monotonic() + SPARE_THREAD_SECONDS
        try:
            with suppress(Empty):
                while (left := until - time.monotonic()) > 0:
                    with self._ready.take(timeout=left) as job:
                        self._do(job)
            connections.close_all()
        finally:
            self._spares.release()

    def _do(self, job: _Job) -> None:
        try:
            work = job.work.pop()
        except IndexError:
            return
        self._last_start, answer = time.monotonic(), job.answer
        try:
            settled = answer.set_result, work()
        except Exception as error:
            settled = answer.set_exception, error
        answer.get_loop().call_soon_threadsafe(job.settle, *settled)
