"""Wakes the senders: at once after a commit, and at each sweep in case that was missed."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db import connection

from accounts.hints import posting as hints
from accounts.hints.listening import Listener
from accounts.sending import leases
from accounts.sending.lane import Lane
from accounts.sending.sender import Sender
from turnpost import subjects
from webapi.database import run_alone

logger = logging.getLogger(__name__)

SHORTEST_GAP, LONGEST_GAP = 0.2, 0.75
"""The seconds between two looks for new rows, which gather into a batch meanwhile."""
LOOKING_SHARE = 0.07
"""The share of time for looks. On a busy server they slow, so batches grow and cost less a row."""
STOP_SECONDS = 3
_NOBODY = UUID(int=0)


class Source(NamedTuple):
    """What a subject brings to the queue."""

    senders: Callable[[], Sequence[Sender[Any]]] = tuple
    sweep: Sequence[Callable[[], object]] = ()
    """These store the rows that time has made due, and clear out old ones."""
    after_commit: Sequence[Callable[[], object]] = ()
    """These store the rows that cannot wait for a sweep. One that has more returns true."""


def wake_after_commit() -> None:
    """Wake the queue when this transaction commits. Any other hint does so too."""
    hints.post([_NOBODY])


class Queue:
    """Runs each sender on a thread of its own, so a slow one holds up no other, and no timeout."""

    def __init__(self) -> None:
        self._lanes: dict[str, tuple[Lane, threading.Thread]] = {}
        self._lock = threading.Lock()
        self._heard = threading.Event()
        self._is_stopping = False

    @property
    def _sources(self) -> list[Source]:
        return [subject.sends for subject in subjects.installed() if subject.sends]

    def senders(self) -> list[Sender[Any]]:
        return [sender for source in self._sources for sender in source.senders()]

    def sweep(self, wake: Callable[[Sender[Any]], object] | None = None) -> None:
        """Wake each sender that has a row due. By default it then sends on its own thread."""
        for source in self._sources:
            for work in source.sweep:
                run_alone(work)
        for sender in self.senders():
            leases.mark_ready(sender)
            if leases.has_ready(sender):
                (wake or self._wake)(sender)

    def listen(self) -> None:
        """From now on, send what any process commits without waiting for a sweep."""
        listener = Listener(hear=lambda hints: self._heard.set(), begin=self._heard.set)
        for work in (listener.run, self._follow_commits):
            threading.Thread(target=work, name="queue", daemon=True).start()

    def stop(self) -> None:
        """Give the sends that are under way a moment to end, so that they are not repeated."""
        with self._lock:
            self._is_stopping = True
        give_up_at = time.monotonic() + STOP_SECONDS
        for lane, _ in self._lanes.values():
            lane.stop()
        for _, thread in self._lanes.values():
            thread.join(max(give_up_at - time.monotonic(), 0))

    def _follow_commits(self) -> None:
        while self._heard.wait() and not self._is_stopping:
            self._heard.clear()
            began = time.monotonic()
            try:
                has_more = [run_alone(work) for each in self._sources for work in each.after_commit]
                for sender in filter(leases.has_ready, self.senders()):
                    self._wake(sender)
            except Exception:
                logger.exception("The queue was not woken. The next sweep wakes it.")
                connection.close()
                time.sleep(1)
            else:
                if any(has_more):
                    self._heard.set()
                    continue
            took = time.monotonic() - began
            gap = min(max(took / LOOKING_SHARE, SHORTEST_GAP), LONGEST_GAP)
            time.sleep(max(gap - took, 0))

    def _wake(self, sender: Sender[Any]) -> None:
        with self._lock:
            if self._is_stopping:
                return
            if sender.name not in self._lanes:
                lane = Lane(sender)
                thread = threading.Thread(target=lane.run, name=sender.name, daemon=True)
                self._lanes[sender.name] = lane, thread
                thread.start()
            self._lanes[sender.name][0].wake()


QUEUE = Queue()
