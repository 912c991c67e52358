"""A connection that stops waiting for a frozen server, and goes on waiting for a slow statement.

The two look alike from here. A frozen server's kernel still acknowledges every packet, so TCP
keepalives do not tell them apart. A second connection does, and it also notices when the first
has been cut off in silence.
"""

import time
from collections.abc import Callable
from contextlib import closing
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen
from psycopg.conninfo import timeout_from_conninfo
from psycopg.errors import ConnectionTimeout

T = TypeVar("T")

SILENCE_SECONDS = 2.5
"""The wait before each probe. It exceeds the default lock time-out, so a lock costs no probe."""

# Not by our own process id, which a pooler hides. An idle session waits for `ClientRead`.
_IS_ANYTHING_SLOW = """
SELECT EXISTS (
    SELECT FROM pg_stat_activity
    WHERE datname = current_database() AND usename = session_user
    AND wait_event IS DISTINCT FROM 'ClientRead'
    AND coalesce(xact_start < now() - make_interval(secs => %s), true)
)"""


class WatchedConnection(psycopg.Connection[Any]):
    def wait(self, gen: PQGen[T], *args: Any, **options: Any) -> T:
        """Wait while the server is at work. psycopg and `store.pipeline` do all waiting here."""
        try:
            return super().wait(_watched(gen, SILENCE_SECONDS, self._probe), *args, **options)
        except ConnectionTimeout:
            self.close()
            raise psycopg.OperationalError("The database has stopped answering.") from None

    def _probe(self) -> bool:
        """Ask this same server, of several in the URL, whether it may be running our statement."""
        same: dict[str, Any] = self.info.get_parameters()
        same |= {"password": self.info.password, "target_session_attrs": "any"}
        give_up_at = time.monotonic() + timeout_from_conninfo(same)
        try:
            # The connection's own `with` would try to roll back after a time-out.
            with closing(_Probe.connect(autocommit=True, **same)) as probe:
                probe.give_up_at = give_up_at
                return probe.execute(_IS_ANYTHING_SLOW, [SILENCE_SECONDS / 2]).fetchone() == (True,)
        except ConnectionTimeout:
            return False
        except psycopg.Error as error:
            # A refusal, such as "too many connections", is an answer. The exception is PgBouncer's
            # when it has no server at all: it would leave our statement in its queue.
            return "server_login_retry" not in str(error)


class _Probe(psycopg.Connection[Any]):
    give_up_at: float

    def wait(self, gen: PQGen[T], *args: Any, **options: Any) -> T:
        return super().wait(_watched(gen, 0, self._has_time), *args, **options)

    def _has_time(self) -> bool:
        return time.monotonic() < self.give_up_at


def _watched(steps: PQGen[T], seconds: float, is_worth_waiting: Callable[[], bool]) -> PQGen[T]:
    """Run psycopg's steps, with a check after each `seconds` of silence.

    psycopg resumes them when the socket is ready, and with 0 for each 0.1 s that it is not.
    """
    try:
        wanted = next(steps)
        while True:
            check_at = time.monotonic() + seconds
            while not (ready := (yield wanted)):
                if time.monotonic() < check_at:
                    continue
                if is_worth_waiting():
                    check_at = time.monotonic() + seconds
                elif ready := (yield wanted):  # The answer came during the check.
                    break
                else:
                    raise ConnectionTimeout
            wanted = steps.send(ready)
    except StopIteration as end:
        result: T = end.value
        return result
