"""How the statements of `webapi.sql` reach the database: one by one, or on PostgreSQL, together."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import msgspec
from django.conf import settings
from django.db import Error, connections, transaction
from django.db.models import JSONField
from psycopg import pq

from webapi.pipeline import Pipeline, Statement


class Fields(list[Any]):
    """Those that a statement takes values for."""

    def __init__(self, fields: Iterable[Any]) -> None:
        super().__init__(fields)
        self.json_at = [index for index, field in enumerate(self) if isinstance(field, JSONField)]


class Link:
    """Through Django's own cursor."""

    def __init__(self, db: Any) -> None:
        self._db = db
        self.has_row_locks: bool = db.features.has_select_for_update

    def stored(self, fields: Fields, values: Sequence[Any]) -> Sequence[Any]:
        return [f.get_db_prep_save(v, self._db) for f, v in zip(fields, values, strict=True)]

    def loaded(self, fields: Sequence[Any], row: Sequence[Any]) -> Sequence[Any]:
        db, values = self._db, list(row)
        for index, field in enumerate(fields):
            column = field.get_col(field.model._meta.db_table)
            for convert in db.ops.get_db_converters(column) + field.get_db_converters(db):
                values[index] = convert(values[index], column, db)
        return values

    def read(self, statements: list[Statement]) -> list[list[Any]]:
        results = []
        with self._db.cursor() as cursor:
            for statement in statements:
                cursor.execute(*statement)
                results.append(cursor.fetchall())
        return results

    def write(self, sql: str, values: Sequence[Any]) -> None:
        with self._db.cursor() as cursor:
            cursor.execute(sql, values)

    @contextmanager
    def batch(self) -> Iterator[None]:
        with transaction.atomic():
            yield


class PipelinedLink(Link):
    def __init__(self, db: Any) -> None:
        super().__init__(db)
        self.pipeline = Pipeline(db.connection, prepare=settings.TURNPOST_PREPARED_STATEMENTS)
        self._held: list[Statement] | None = None

    def stored(self, fields: Fields, values: Sequence[Any]) -> Sequence[Any]:
        ready = list(values)  # psycopg takes every other type as it is.
        for index in fields.json_at:
            if ready[index] is not None:
                ready[index] = msgspec.json.encode(ready[index]).decode()
        return ready

    def loaded(self, fields: Sequence[Any], row: Sequence[Any]) -> Sequence[Any]:
        return row

    def read(self, statements: list[Statement]) -> list[list[Any]]:
        return self._send(statements)[-len(statements) :]

    def write(self, sql: str, values: Sequence[Any]) -> None:
        if self._held is None:
            self._send([(sql, values)])
        else:
            self._held.append((sql, values))

    @contextmanager
    def batch(self) -> Iterator[None]:
        is_outermost = not self._db.in_atomic_block
        with transaction.atomic(), self._db.execute_wrapper(self._catch_up):
            self._held, before = [], _batching.set(self)
            try:
                yield
                self._send([("COMMIT", ())] if is_outermost else [])
            finally:
                self._held = None
                _batching.reset(before)

    def _catch_up(self, execute: Callable[..., Any], *arguments: Any) -> Any:
        """Whatever else runs in a batch finds its writes made."""
        self._send([])
        return execute(*arguments)

    def _send(self, statements: list[Statement]) -> list[list[Any]]:
        if self._held:
            statements, self._held = [*self._held, *statements], []
        if not statements:
            return []
        db, connection = self._db, self.pipeline.connection
        db.validate_no_broken_transaction()
        if not db.autocommit and connection.pgconn.transaction_status == pq.TransactionStatus.IDLE:
            statements = [("BEGIN", ()), *statements]
        try:
            with db.wrap_database_errors:
                return self.pipeline.run(statements)
        except Error:
            # Even if it is caught, the transaction must not go on as though the writes were made.
            db.needs_rollback = db.in_atomic_block
            raise


_batching: ContextVar[Link | None] = ContextVar("batching", default=None)


def link() -> Link:
    if in_batch := _batching.get():
        return in_batch
    db: Any = connections["default"]
    # Whoever is recording queries gets the same statements, through the cursor that they watch.
    if db.vendor != "postgresql" or db.queries_logged:
        return Link(db)
    if db.connection is None:
        db.ensure_connection()
    kept: PipelinedLink | None = vars(db).get("pipelined_link")
    if kept is None or kept.pipeline.connection is not db.connection:
        kept = db.pipelined_link = PipelinedLink(db)
    return kept


def batch() -> Any:
    """`transaction.atomic`, in which the writes of `webapi.sql` travel with the COMMIT."""
    return link().batch()
