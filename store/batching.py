"""Holds writes back and sends them: one by one to SQLite, and in a pipeline to PostgreSQL."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import Any

from django.db import connections, transaction
from psycopg import pq

from store.pipeline import Pipeline, Statement

_BEGIN, _COMMIT = ("BEGIN", ()), ("COMMIT", ())
_IDLE = pq.TransactionStatus.IDLE


class Link:
    """Sends statements one by one, through Django's cursor."""

    _commit: list[Statement] = []  # `atomic` sends it.

    def __init__(self, db: Any) -> None:
        self.db, self.connection = db, db.connection
        self._held: list[Statement] = []
        self._depth: int | None = None
        """How many `atomic` blocks deep the innermost batch is."""

    def read(self, statements: list[Statement]) -> list[list[Any]]:
        return self._send(statements)[-len(statements) :]

    def write(self, sql: str, values: Sequence[Any]) -> None:
        self._held.append((sql, values))
        if self._depth != len(self.db.atomic_blocks):
            self._send([])

    @contextmanager
    def batch(self) -> Iterator[None]:
        db, outer_depth = self.db, self._depth
        is_outermost = db.autocommit
        with transaction.atomic(), db.execute_wrapper(self._after_held_writes):
            self._depth, before = len(db.atomic_blocks), _batching.set(self)
            try:
                yield
                db.validate_no_broken_transaction()  # `atomic` alone would roll back in silence.
                self._send(self._commit if is_outermost else [])
            finally:
                self._held, self._depth = [], outer_depth
                _batching.reset(before)

    def _after_held_writes(self, execute: Callable[..., Any], *arguments: Any) -> Any:
        """Send the held writes before anything else that runs in a batch, even a savepoint."""
        self._send([])
        return self._or_mark_for_rollback(execute, *arguments)

    def _send(self, statements: list[Statement]) -> list[list[Any]]:
        statements, self._held = self._held + statements, []
        return self._or_mark_for_rollback(self._run, statements) if statements else []

    def _or_mark_for_rollback(self, run: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return run(*arguments)
        except Exception:
            # Even if it is caught, the transaction must not go on as though the writes were made.
            self.db.needs_rollback = self.db.in_atomic_block
            raise

    def _run(self, statements: list[Statement]) -> list[list[Any]]:
        results = []
        with self.db.cursor() as cursor:
            for statement in statements:
                cursor.execute(*statement)
                results.append(cursor.fetchall())
        return results


class PipelinedLink(Link):
    """Sends statements to PostgreSQL in one round trip, with the transaction's BEGIN or COMMIT."""

    _commit = [_COMMIT]

    def __init__(self, db: Any) -> None:
        super().__init__(db)
        self._pipeline = Pipeline(db.connection, prepare=db.settings_dict["PREPARED_STATEMENTS"])

    def _run(self, statements: list[Statement]) -> list[list[Any]]:
        db = self.db
        db.validate_no_broken_transaction()
        if db.queries_logged:  # Django logs BEGIN and COMMIT itself.
            texts = (db.ops.compose_sql(*each) for each in statements if each is not _COMMIT)
            db.queries_log.extend({"sql": text, "time": "0.000"} for text in texts)
        with db.wrap_database_errors:
            if not db.autocommit and self.connection.pgconn.transaction_status == _IDLE:
                statements = [_BEGIN, *statements]
            return self._pipeline.run(statements)


_batching: ContextVar[Link | None] = ContextVar("batching", default=None)


def link() -> Link:
    if in_batch := _batching.get():
        return in_batch
    db: Any = connections["default"]
    if db.connection is None:
        db.ensure_connection()
    kept: Link | None = vars(db).get("store_link")
    if kept is None or kept.connection is not db.connection:
        kept = db.store_link = PipelinedLink(db) if db.vendor == "postgresql" else Link(db)
    return kept


def batch() -> AbstractContextManager[None]:
    """Open an `atomic` block in which the store's writes wait for the next statement or the end.

    So that is where one fails, and the batch fails with it. To catch a write's error, put the
    write in an `atomic` block of its own: there it is sent at once.
    """
    return link().batch()
