"""Sends several statements to PostgreSQL in one round trip, by libpq's pipeline mode.

psycopg's own cursors and pipelines cost more for each statement than the server does.
"""

import hashlib
import logging
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import psycopg
from psycopg import pq
from psycopg.abc import Buffer, PQGen
from psycopg.adapt import Loader, PyFormat, Transformer
from psycopg.types.numeric import Int2, Int4, Int8, Int8Dumper
from psycopg.waiting import Wait

logger = logging.getLogger(__name__)

Statement = tuple[str, Sequence[Any]]
"""SQL with `%s` for each value, and the values."""

_SYNC, _FAILED = pq.ExecStatus.PIPELINE_SYNC, pq.ExecStatus.FATAL_ERROR
_STALE = "0A000"
"""The SQLSTATE after a migration has changed a prepared statement's columns."""
_MISPLACED = ("26000", "42P05")
"""The SQLSTATEs of a prepared statement that is missing or doubled: another server connection."""


class _KnownStatement(NamedTuple):
    """A statement that this connection has run before."""

    send: Callable[..., None]
    loader: psycopg.abc.Transformer


class _JsonbLoader(Loader):
    format = pq.Format.BINARY

    def load(self, data: Buffer) -> str:
        """Return the JSON as text, which is how Django's fields expect it."""
        return str(data[1:], "utf-8")  # The first byte is the format's version.


class Pipeline:
    """Runs statements on one connection, which is where a prepared statement lives.

    With `prepare=None`, it prepares statements unless there is a pooler in between.
    """

    def __init__(self, connection: "psycopg.Connection[Any]", *, prepare: bool | None) -> None:
        self.connection, self._prepare = connection, prepare
        self._link = connection.pgconn
        self._context = connection.cursor()
        self._context.adapters.register_loader("jsonb", _JsonbLoader)
        # In binary, a number would have to be just as wide as its column.
        for integer in (int, Int2, Int4, Int8):
            self._context.adapters.register_dumper(integer, Int8Dumper)
        self._dumper = Transformer(self._context)
        self._known: dict[str, _KnownStatement] = {}

    def run(self, statements: list[Statement]) -> list[list[Any]]:
        """Return each statement's rows. If one fails, raise its error; the rest do not run."""
        knowns, sends = [], []
        for sql, values in statements:
            known = self._known.get(sql) or self._learn(sql)
            given = self._dumper.dump_sequence(values, [PyFormat.AUTO] * len(values))
            knowns.append(known)
            sends.append(partial(known.send, given, param_formats=self._dumper.formats))
        return [self._rows(*each) for each in zip(self._round_trip(sends), knowns, strict=True)]

    def _learn(self, sql: str) -> _KnownStatement:
        numbered = (sql % tuple(f"${n + 1}" for n in range(sql.count("%s")))).encode()
        send: Any = partial(self._link.send_query_params, numbered)
        if self._prepare is None:
            self._prepare = self._is_direct()
        if self._prepare:
            # Whichever server connection a pooler picks, this name means this statement.
            name = b"turnpost_" + hashlib.sha256(sql.encode()).hexdigest()[:32].encode()
            self._ask(partial(self._link.send_prepare, name, numbered))
            send = partial(self._link.send_query_prepared, name)
        send = partial(send, result_format=pq.Format.BINARY)
        self._known[sql] = known = _KnownStatement(send, Transformer(self._context))
        return known

    def _is_direct(self) -> bool:
        """Whether there is no pooler in between. One would greet us with a made-up process id."""
        result = self._ask(partial(self._link.send_query_params, b"SELECT pg_backend_pid()", None))
        return int(result.get_value(0, 0)) == self._link.backend_pid

    def _ask(self, send: Callable[[], None]) -> Any:
        [result] = self._round_trip([send])
        self._check(result)
        return result

    def _round_trip(self, sends: Sequence[Callable[[], None]]) -> list[Any]:
        try:
            self._link.enter_pipeline_mode()
            for send in sends:
                send()
            # The connection does the waiting, as it does for the ORM, and knows when to give up.
            results = self.connection.wait(self._results())
            self._link.exit_pipeline_mode()
        except BaseException:
            self.connection.close()  # Half way through a pipeline, it is of no use to anybody.
            raise
        return results

    def _results(self) -> PQGen[list[Any]]:
        link = self._link
        results: list[Any] = []
        link.pipeline_sync()
        while link.flush():
            yield Wait.RW
            link.consume_input()
        while True:
            while link.is_busy():
                yield Wait.R
                link.consume_input()
            if (result := link.get_result()) is None:
                if link.status == pq.ConnStatus.BAD:
                    raise psycopg.OperationalError("The connection was lost.")
            elif result.status == _SYNC:
                return results
            else:
                results.append(result)
                if result.status != _FAILED:
                    link.get_result()  # The None that ends a statement's results is ready by now.

    def _rows(self, result: Any, known: _KnownStatement) -> list[Any]:
        if not result.ntuples:
            self._check(result)
            return []
        known.loader.set_pgresult(result, set_loaders=known.loader.pgresult is None)
        return known.loader.load_rows(0, result.ntuples, tuple)

    def _check(self, result: Any) -> None:
        if result.status == _FAILED:
            error = psycopg.errors.error_from_result(result)
            if error.sqlstate in _MISPLACED:
                logger.error(
                    "The pooler does not keep prepared statements. "
                    "Set TURNPOST_PREPARED_STATEMENTS=off."
                )
            if error.sqlstate in (_STALE, *_MISPLACED) or self._link.status == pq.ConnStatus.BAD:
                self.connection.close()
                raise psycopg.OperationalError("The connection must be made again.") from error
            raise error
