"""Keeps one sender busy: lease rows, send them all at once, and record what came of them."""

import logging
import threading
import time
from collections.abc import Sequence
from concurrent import futures
from typing import Any, NamedTuple

from django.db import connection

from accounts.sending import leases, loop
from accounts.sending.models import Queued
from accounts.sending.outcomes import Held, Needless, Undeliverable
from accounts.sending.sender import Result, Send, Sender
from webapi import database

logger = logging.getLogger(__name__)

RENEW_SECONDS = 10.0
GATHER_SECONDS = 0.02
"""The wait after one send has ended, so that others end too and share its statements."""
UNHURRIED_GATHER_SECONDS = 0.1
"""The same, while no row waits for its place."""
LOCKED_ROW_SECONDS = 0.1
"""The wait before trying again to record a row that somebody else had locked."""
IDLE_SECONDS = 10


class Attempt(NamedTuple):
    row: Queued
    owner: object
    outcome: futures.Future[Any]


class Lane:
    """Runs one sender. Only the thread that calls `run` or `drain` uses the database."""

    def __init__(self, sender: Sender[Any]) -> None:
        self._sender = sender
        self._attempts: list[Attempt] = []
        """The sends that are leased, and not yet recorded."""
        self._woken = threading.Event()
        self._may_have_work = self._is_stopping = False
        self._renewed_at = time.monotonic()

    def wake(self) -> None:
        self._may_have_work = True
        self._woken.set()

    def stop(self) -> None:
        """Lease no more. `run` returns once all that is under way is recorded."""
        self._is_stopping = True
        self._woken.set()

    def run(self) -> None:
        while self._attempts or not self._is_stopping:
            try:
                if not (self._attempts or self._woken.wait(IDLE_SECONDS)):
                    self._hang_up()
                    self._woken.wait()
                self.drain()
            except Exception:
                logger.exception("The %s sender failed, and will go on.", self._sender.name)
                connection.close()
                time.sleep(1)
        self._hang_up()

    def drain(self) -> None:
        """Send until nothing is ready, and nothing is under way."""
        while True:
            self._woken.clear()
            self._record()
            self._renew()
            self._start_more()
            if self._attempts:
                self._wait()
            elif self._is_stopping or not self._may_have_work:
                return

    def _start_more(self) -> None:
        sender, busy_for = self._sender, [attempt.owner for attempt in self._attempts]
        if self._is_stopping or not self._may_have_work or len(busy_for) >= sender.in_flight:
            return
        self._may_have_work = False
        if not sender.is_open():
            return
        owners, left_some = leases.take(sender, busy_for=busy_for)
        self._may_have_work |= left_some
        rows = list(sender.rows().filter(id__in=owners).order_by("send_by", "id"))
        for row, send in zip(rows, self._prepared(rows) if rows else (), strict=True):
            self._attempts.append(Attempt(row, owners[row.id], self._start(send)))

    def _prepared(self, rows: Sequence[Queued]) -> Sequence[Send | Exception]:
        try:
            return self._sender.prepare(rows)
        except database.OUTAGES:
            raise
        except Exception as error:
            if half := len(rows) // 2:
                return [*self._prepared(rows[:half]), *self._prepared(rows[half:])]
            logger.exception("%s cannot be prepared.", rows[0])
            return [error]

    def _start(self, send: Send | Exception) -> futures.Future[Any]:
        outcome = loop.start(_run(send))
        outcome.add_done_callback(lambda _: self._woken.set())
        return outcome

    def _wait(self) -> None:
        outcomes = [attempt.outcome for attempt in self._attempts]
        has_unrecorded = any(outcome.done() for outcome in outcomes)
        self._woken.wait(LOCKED_ROW_SECONDS if has_unrecorded else RENEW_SECONDS)
        if any(outcome.done() for outcome in outcomes):
            futures.wait(
                outcomes, GATHER_SECONDS if self._may_have_work else UNHURRIED_GATHER_SECONDS
            )

    def _record(self) -> None:
        if not (results := [_result(each) for each in self._attempts if each.outcome.done()]):
            return
        recorded = {each.row.id for each in results} - self._store(results)
        self._attempts = [each for each in self._attempts if each.row.id not in recorded]
        for row, _, error in results:
            if error and row.id in recorded and not isinstance(error, Held | Needless):
                # The error may quote an address, so only the admin has all of it.
                kind = type(error).__name__
                logger.warning("%s was not sent on try %d: %s", row, row.attempts, kind)

    def _store(self, results: Sequence[Result[Queued]]) -> set[int]:
        """Record results, so that a bad one fails alone. Gives the ids that were left."""
        try:
            return leases.record(self._sender, results)
        except database.OUTAGES:
            raise
        except Exception:
            if half := len(results) // 2:
                return self._store(results[:half]) | self._store(results[half:])
            logger.exception("What came of %s cannot be stored.", row := results[0].row)
            error = Undeliverable("What came of it could not be stored. The log has the cause.")
            return leases.record(self._sender, [Result(row, None, error)])

    def _renew(self) -> None:
        if time.monotonic() - self._renewed_at >= RENEW_SECONDS:
            if self._attempts:
                leases.renew(self._sender, [attempt.row.id for attempt in self._attempts])
            self._renewed_at = time.monotonic()

    def _hang_up(self) -> None:
        connection.close()
        self._sender.hang_up()


async def _run(send: Send | Exception) -> Any:
    if isinstance(send, Exception):
        raise send
    return await send()


def _result(attempt: Attempt) -> Result[Queued]:
    error = attempt.outcome.exception()
    return Result(attempt.row, None if error else attempt.outcome.result(), error)
