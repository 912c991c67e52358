"""Sends several statements to PostgreSQL in one round trip, by libpq's pipeline mode.

psycopg's own cursors and pipelines cost more for each statement than the server does.
"""

import select
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import msgspec
import psycopg
from psycopg import pq
from psycopg.abc import Buffer
from psycopg.adapt import Loader, PyFormat, Transformer
from psycopg.types.numeric import IntDumper

Statement = tuple[str, Sequence[Any]]
"""With `%s` for each value."""

_SYNC, _FAILED = pq.ExecStatus.PIPELINE_SYNC, pq.ExecStatus.FATAL_ERROR
_STALE = ("0A000", "26000")
"""A migration has changed a prepared statement's columns, or a pooler has lost it."""


class _Known(NamedTuple):
    """A statement that this connection has run before."""

    send: Callable[..., None]
    loader: psycopg.abc.Transformer


class _JsonbLoader(Loader):
    format = pq.Format.BINARY

    def load(self, data: Buffer) -> Any:
        return msgspec.json.decode(data[1:])  # The first byte is the format's version.


class Pipeline:
    """One for each connection, since that is where a prepared statement lives."""

    def __init__(self, connection: "psycopg.Connection[Any]", *, prepare: bool) -> None:
        self.connection, self._prepare = connection, prepare
        self._link = connection.pgconn
        self._context = connection.cursor()
        self._context.adapters.register_loader("jsonb", _JsonbLoader)
        # In binary, a number would have to be just as wide as its column.
        self._context.adapters.register_dumper(int, IntDumper)
        self._dumper = Transformer(self._context)
        self._known: dict[str, _Known] = {}

    def run(self, statements: list[Statement]) -> list[list[Any]]:
        """Each one's rows. After one fails the rest do not run, and its error is raised."""
        ready = []
        for sql, values in statements:
            known = self._known.get(sql) or self._learn(sql)
            given = self._dumper.dump_sequence(values, [PyFormat.AUTO] * len(values))
            ready.append((known, given, self._dumper.formats))
        try:
            self._link.enter_pipeline_mode()
            for known, given, formats in ready:
                known.send(given, param_formats=formats)
            results = self._finish()
            self._link.exit_pipeline_mode()
        except BaseException:
            self.connection.close()  # Half way through a pipeline, it is of no use to anybody.
            raise
        return [
            self._rows(result, known) for result, (known, _, _) in zip(results, ready, strict=True)
        ]

    def _learn(self, sql: str) -> _Known:
        numbered = (sql % tuple(f"${n + 1}" for n in range(sql.count("%s")))).encode()
        send: Any = partial(self._link.send_query_params, numbered)
        if self._prepare:
            name = f"turnpost_{len(self._known)}".encode()
            self._check(self._link.prepare(name, numbered))
            send = partial(self._link.send_query_prepared, name)
        send = partial(send, result_format=pq.Format.BINARY)
        self._known[sql] = known = _Known(send, Transformer(self._context))
        return known

    def _finish(self) -> list[Any]:
        link = self._link
        results: list[Any] = []
        link.pipeline_sync()
        while link.flush():
            self._wait(select.POLLIN | select.POLLOUT)
        while True:
            while link.is_busy():
                self._wait(select.POLLIN)
            if (result := link.get_result()) is None:
                if link.status == pq.ConnStatus.BAD:
                    raise psycopg.OperationalError("The connection was lost.")
            elif result.status == _SYNC:
                return results
            else:
                results.append(result)
                if result.status != _FAILED:
                    link.get_result()  # The None that ends a statement's results is ready by now.

    def _rows(self, result: Any, known: _Known) -> list[Any]:
        if not result.ntuples:
            self._check(result)
            return []
        known.loader.set_pgresult(result, set_loaders=known.loader.pgresult is None)
        return known.loader.load_rows(0, result.ntuples, tuple)

    def _check(self, result: Any) -> None:
        if result.status == _FAILED:
            error = psycopg.errors.error_from_result(result)
            if error.sqlstate in _STALE or self._link.status == pq.ConnStatus.BAD:
                self.connection.close()
                raise psycopg.OperationalError("The connection must be made again.") from error
            raise error

    def _wait(self, events: int) -> None:
        poll = select.poll()
        poll.register(self._link.socket, events)
        poll.poll()
        self._link.consume_input()
