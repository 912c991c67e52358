"""Plain SQL for the few statements that every move runs. PostgreSQL and SQLite both take it.

The ORM spends longer building these than the database does running them. Here each is built once,
from the model's own fields. No signal or `save` method runs.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from operator import attrgetter
from typing import Any, Generic

from django.db.models import Model

from webapi.batching import Fields, Link, link
from webapi.pipeline import Statement
from webapi.rows import M, loaded


class Select(Generic[M]):
    """`filter(by=value).select_related(join)`, with a `lock` where the database has them.

    Of a model that is in `only`, the other fields are deferred.
    """

    def __init__(
        self,
        model: type[M],
        *,
        by: str,
        join: str = "",
        only: Mapping[type[Model], Sequence[str]] = {},
        lock: str = "",
    ) -> None:
        self._model, self._by, self._lock = model, Fields([_field(model, by)]), lock
        self._join = _field(model, join) if join else None
        own, joined = _fields(model, only.get(model)), list[Any]()
        columns, tables = _columns(own, "a."), f"{_table(model)} a"
        if self._join:
            other = self._join.related_model
            joined = _fields(other, only.get(other))
            columns += f", {_columns(joined, 'b.')}"
            tables += f' JOIN {_table(other)} b ON b."id" = a."{self._join.column}"'
        self._fields = own + joined
        self._own, self._joined = ([field.attname for field in each] for each in (own, joined))
        self._sql = f'SELECT {columns} FROM {tables} WHERE a."{self._by[0].column}" = %s'

    def __call__(self, value: object) -> list[M]:
        found: list[M] = select_together(value, self)[0]
        return found

    def statement(self, db: Link, value: object) -> Statement:
        sql = f"{self._sql} {self._lock}" if self._lock and db.has_row_locks else self._sql
        return sql, db.stored(self._by, [value])

    def read(self, db: Link, row: Sequence[Any]) -> M:
        values, width = db.loaded(self._fields, row), len(self._own)
        own = loaded(self._model, self._own, values[:width])
        if join := self._join:
            join.set_cached_value(own, loaded(join.related_model, self._joined, values[width:]))
        return own


def select_together(value: object, *selects: Select[Any]) -> list[list[Any]]:
    """In one round trip. They run in order, so a later one sees what a lock waited for."""
    db = link()
    results = db.read([select.statement(db, value) for select in selects])
    return [[s.read(db, row) for row in rows] for s, rows in zip(selects, results, strict=True)]


def insert(rows: Sequence[Model], *, or_update: tuple[str, ...] = ()) -> None:
    """`bulk_create`, with no new ids read back. With `or_update`, the rows may exist already."""
    if rows:
        _insert(type(rows[0]), len(rows), or_update).run(rows)


def update(row: Model, names: tuple[str, ...]) -> None:
    """`save(update_fields=names)`."""
    _update(type(row), names).run([row])


def raise_flags(model: type[Model], flags: tuple[str, ...], *, key: str) -> None:
    """Set these columns in the rows with this key, unless the first of them is set already."""
    link().write(_raise_flags(model, flags), [key])


class _Write:
    def __init__(self, sql: str, fields: list[Any]) -> None:
        self._sql, self._fields = sql, Fields(fields)
        self._values_of = attrgetter(*(field.attname for field in fields))

    def run(self, rows: Sequence[Model]) -> None:
        db = link()
        values: list[Any] = []
        for row in rows:
            values += db.stored(self._fields, self._values_of(row))
        db.write(self._sql, values)


@cache
def _insert(model: type[Model], count: int, or_update: tuple[str, ...]) -> _Write:
    generated = None if or_update else model._meta.auto_field
    fields = [field for field in model._meta.concrete_fields if field is not generated]
    rows = ", ".join([_marks(len(fields))] * count)
    sql = f"INSERT INTO {_table(model)} ({_columns(fields)}) VALUES {rows}"
    if or_update:
        columns = (_field(model, name).column for name in or_update)
        changes = ", ".join(f'"{column}" = excluded."{column}"' for column in columns)
        sql += f' ON CONFLICT ("id") DO UPDATE SET {changes}'
    return _Write(sql, fields)


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> _Write:
    fields = [_field(model, name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE {_table(model)} SET {changes} WHERE "id" = %s'
    return _Write(sql, [*fields, model._meta.pk])


@cache
def _raise_flags(model: type[Model], flags: tuple[str, ...]) -> str:
    changes = ", ".join(f'"{flag}" = TRUE' for flag in flags)
    return f'UPDATE {_table(model)} SET {changes} WHERE "key" = %s AND NOT "{flags[0]}"'


def _field(model: type[Model], name: str) -> Any:
    return model._meta.get_field(name)


def _fields(model: type[Model], names: Sequence[str] | None) -> list[Any]:
    return [_field(model, name) for name in names] if names else list(model._meta.concrete_fields)


def _table(model: type[Model]) -> str:
    return f'"{model._meta.db_table}"'


def _columns(fields: Sequence[Any], prefix: str = "") -> str:
    return ", ".join(f'{prefix}"{field.column}"' for field in fields)


def _marks(count: int) -> str:
    return f"({', '.join(['%s'] * count)})"
