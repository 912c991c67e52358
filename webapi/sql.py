"""Plain SQL for the few statements that every move runs. PostgreSQL and SQLite both take it.

The ORM spends longer building these than the database does running them. Here each is built once,
from the model's own fields. No signal or `save` method runs.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from django.db.models import Model
from django.db.models.base import ModelState

from webapi.batching import Link, link

M = TypeVar("M", bound=Model)


class Select(Generic[M]):
    """`filter(by=value).select_related(join)`, with a `lock` where the database has them."""

    def __init__(self, model: type[M], *, by: str, join: str = "", lock: str = "") -> None:
        self._model, self._by, self._lock = model, _field(model, by), lock
        self._join = _field(model, join) if join else None
        self._fields = list(model._meta.concrete_fields)
        self._width = len(self._fields)
        columns, tables = _columns(self._fields, "a."), f"{_table(model)} a"
        if self._join:
            other = self._join.related_model
            self._fields += other._meta.concrete_fields
            columns += f", {_columns(other._meta.concrete_fields, 'b.')}"
            tables += f' JOIN {_table(other)} b ON b."id" = a."{self._join.column}"'
        self._names = [field.attname for field in self._fields]
        self._sql = f'SELECT {columns} FROM {tables} WHERE a."{self._by.column}" = %s'

    def __call__(self, value: object) -> list[M]:
        found: list[M] = select_together(value, self)[0]
        return found

    def statement(self, db: Link, value: object) -> tuple[str, list[Any]]:
        sql = f"{self._sql} {self._lock}" if self._lock and db.has_row_locks else self._sql
        return sql, db.stored([self._by], [value])

    def read(self, db: Link, row: Sequence[Any]) -> M:
        values, width = db.loaded(self._fields, row), self._width
        own = _instance(self._model, self._names[:width], values[:width])
        if join := self._join:
            other = _instance(join.related_model, self._names[width:], values[width:])
            join.set_cached_value(own, other)
        return own


def select_together(value: object, *selects: Select[Any]) -> list[list[Any]]:
    """In one round trip. They run in order, so a later one sees what a lock waited for."""
    db = link()
    results = db.read([select.statement(db, value) for select in selects])
    return [[s.read(db, row) for row in rows] for s, rows in zip(selects, results, strict=True)]


def insert(rows: Sequence[Model], *, or_update: tuple[str, ...] = ()) -> None:
    """`bulk_create`, with no new ids read back. With `or_update`, the rows may exist already."""
    if rows:
        _write(*_insert(type(rows[0]), len(rows), or_update), rows)


def update(row: Model, names: tuple[str, ...]) -> None:
    """`save(update_fields=names)`."""
    _write(*_update(type(row), names), [row])


def raise_flags(model: type[Model], flags: tuple[str, ...], *, key: str) -> None:
    """Set these columns in the rows with this key, unless the first of them is set already."""
    columns = ", ".join(f'"{flag}" = TRUE' for flag in flags)
    link().write(
        f'UPDATE {_table(model)} SET {columns} WHERE "key" = %s AND NOT "{flags[0]}"', [key]
    )


def _write(sql: str, fields: list[Any], rows: Sequence[Model]) -> None:
    db, values = link(), []
    for row in rows:
        values += db.stored(fields, [getattr(row, field.attname) for field in fields])
    db.write(sql, values)


def _instance(model: type[M], names: list[str], values: Sequence[Any]) -> M:
    instance = model.__new__(model)
    vars(instance).update(zip(names, values, strict=True))
    instance._state = state = ModelState()
    state.adding, state.db = False, "default"
    return instance


@cache
def _insert(model: type[Model], count: int, or_update: tuple[str, ...]) -> tuple[str, list[Any]]:
    generated = None if or_update else model._meta.auto_field
    fields = [field for field in model._meta.concrete_fields if field is not generated]
    rows = ", ".join([_marks(len(fields))] * count)
    sql = f"INSERT INTO {_table(model)} ({_columns(fields)}) VALUES {rows}"
    if or_update:
        columns = (_field(model, name).column for name in or_update)
        changes = ", ".join(f'"{column}" = excluded."{column}"' for column in columns)
        sql += f' ON CONFLICT ("id") DO UPDATE SET {changes}'
    return sql, fields


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields = [_field(model, name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f'UPDATE {_table(model)} SET {changes} WHERE "id" = %s', [*fields, model._meta.pk]


def _field(model: type[Model], name: str) -> Any:
    return model._meta.get_field(name)


def _table(model: type[Model]) -> str:
    return f'"{model._meta.db_table}"'


def _columns(fields: Sequence[Any], prefix: str = "") -> str:
    return ", ".join(f'{prefix}"{field.column}"' for field in fields)


def _marks(count: int) -> str:
    return f"({', '.join(['%s'] * count)})"
