"""Sends several statements to PostgreSQL in one round trip, by libpq's pipeline mode.

psycopg's own cursors and pipelines cost more for each statement than the server does.
"""

import select
from collections.abc import Sequence
from functools import partial
from typing import Any

import msgspec
import psycopg
from psycopg import pq
from psycopg.adapt import PyFormat, Transformer
from psycopg.types.json import set_json_loads

Statement = tuple[str, Sequence[Any]]
"""With `%s` for each value."""

_STALE = ("0A000", "26000")
"""A migration has changed a prepared statement's columns, or a pooler has lost it."""


class Pipeline:
    """One for each connection, since that is where a prepared statement lives."""

    def __init__(self, connection: "psycopg.Connection[Any]", *, prepare: bool) -> None:
        self.connection, self._prepare = connection, prepare
        self._link = connection.pgconn
        self._adapters = connection.cursor()
        set_json_loads(msgspec.json.decode, self._adapters)
        self._dumper = Transformer(self._adapters)
        self._known: dict[str, tuple[Any, Any]] = {}

    def run(self, statements: list[Statement]) -> list[list[Any]]:
        """Each one's rows. After one fails the rest do not run, and its error is raised."""
        known = [self._known.get(sql) or self._learn(sql) for sql, _ in statements]
        values = [self._dumper.dump_sequence(v, [PyFormat.TEXT] * len(v)) for _, v in statements]
        try:
            self._link.enter_pipeline_mode()
            for (send, _), given in zip(known, values, strict=True):
                send(given, result_format=pq.Format.BINARY)
            results = self._finish()
            self._link.exit_pipeline_mode()
        except BaseException:
            self.connection.close()  # Half way through a pipeline, it is of no use to anybody.
            raise
        for result in results:
            self._check(result)
        return [_rows(result, loader) for result, (_, loader) in zip(results, known, strict=True)]

    def _learn(self, sql: str) -> tuple[Any, Any]:
        numbered = (sql % tuple(f"${n + 1}" for n in range(sql.count("%s")))).encode()
        send: Any = partial(self._link.send_query_params, numbered)
        if self._prepare:
            name = f"turnpost_{len(self._known)}".encode()
            self._check(self._link.prepare(name, numbered))
            send = partial(self._link.send_query_prepared, name)
        return self._known.setdefault(sql, (send, Transformer(self._adapters)))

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
            elif result.status == pq.ExecStatus.PIPELINE_SYNC:
                return results
            else:
                results.append(result)

    def _check(self, result: Any) -> None:
        if result.status == pq.ExecStatus.FATAL_ERROR:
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


def _rows(result: Any, loader: Any) -> Any:
    if not result.ntuples:
        return []
    loader.set_pgresult(result, set_loaders=loader.pgresult is None)
    return loader.load_rows(0, result.ntuples, tuple)
