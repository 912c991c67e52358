"""Plain SQL for the few statements that every move runs. PostgreSQL and SQLite both take it.

The ORM spends longer building these than the database does running them. Here each is built once,
from the model's own fields, and PostgreSQL prepares it. No signal or `save` method runs.
"""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import Any, Literal, TypeVar

import msgspec
import psycopg
from django.db import connections
from django.db.models import JSONField, Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)

_LOCKS = {None: "", "wait": " FOR NO KEY UPDATE", "skip": " FOR NO KEY UPDATE SKIP LOCKED"}


def select(
    model: type[M],
    field: str,
    value: object,
    *,
    join: str | None = None,
    lock: Literal["wait", "skip"] | None = None,
) -> list[M]:
    """`filter(field=value).select_related(join)`, with `select_for_update(no_key=True)`."""
    db = connections["default"]
    sql, read = _select(model, field, join, db.vendor)
    if db.features.has_select_for_update:
        sql += _LOCKS[lock]
    cursor = _execute(db, sql, [_field(model, field).get_db_prep_value(value, db)])
    return [read(row, db) for row in cursor.fetchall()]


def insert(rows: Sequence[Model], *, or_update: tuple[str, ...] = ()) -> None:
    """`bulk_create`, with no new ids read back. With `or_update`, the rows may exist already."""
    if rows:
        db = connections["default"]
        sql, fields = _insert(type(rows[0]), len(rows), or_update)
        _execute(db, sql, [value for row in rows for value in _values(db, row, fields)])


def update(row: Model, names: tuple[str, ...]) -> None:
    """`save(update_fields=names)`."""
    db = connections["default"]
    sql, fields = _update(type(row), names)
    _execute(db, sql, _values(db, row, fields))


def raise_flags(model: type[Model], flags: tuple[str, ...], *, keys: Collection[str]) -> None:
    """Set these columns in the rows with these keys, unless the first of them is set already."""
    if keys:
        columns = ", ".join(f'"{flag}" = TRUE' for flag in flags)
        where = f'"key" IN {_marks(len(keys))} AND NOT "{flags[0]}"'
        sql = f"UPDATE {_table(model)} SET {columns} WHERE {where}"
        _execute(connections["default"], sql, list(keys))


def _execute(db: Any, sql: str, values: list[Any]) -> Any:
    if db.vendor == "postgresql" and not db.queries_logged:
        db.ensure_connection()
        # Django's own cursor binds values in the client, so the server could not prepare.
        with db.wrap_database_errors:
            wrapped = db.make_cursor(psycopg.Cursor(db.connection))
    else:
        wrapped = db.cursor()
    wrapped.execute(sql, values)
    return wrapped


def _values(db: Any, row: Model, fields: list[Any]) -> list[Any]:
    if db.vendor != "postgresql":
        return [field.get_db_prep_save(getattr(row, field.attname), db) for field in fields]
    values = [getattr(row, field.attname) for field in fields]
    for index, field in enumerate(fields):
        # psycopg takes every other type as it is.
        if type(field) is JSONField and values[index] is not None:
            values[index] = msgspec.json.encode(values[index]).decode()
    return values


@cache
def _select(model: type[Model], name: str, join: str | None, vendor: str) -> tuple[str, Any]:
    columns, tables, read_own = (
        _columns(model._meta.concrete_fields, "a."),
        _table(model),
        _reader(model),
    )
    where = f'WHERE a."{_field(model, name).column}" = %s'
    if join is None:
        return f"SELECT {columns} FROM {tables} a {where}", read_own

    link = _field(model, join)
    other, width = link.related_model, len(model._meta.concrete_fields)
    read_other = _reader(other)

    def read(row: Sequence[Any], db: Any) -> Model:
        own = read_own(row[:width], db)
        link.set_cached_value(own, read_other(row[width:], db))
        return own

    columns += f", {_columns(other._meta.concrete_fields, 'b.')}"
    tables += f' a JOIN {_table(other)} b ON b."{link.target_field.column}" = a."{link.column}"'
    return f"SELECT {columns} FROM {tables} {where}", read


def _reader(model: type[Model]) -> Callable[[Sequence[Any], Any], Model]:
    db: Any = connections["default"]
    fields: Any = model._meta.concrete_fields
    names = [field.attname for field in fields]
    converters = [
        (field.attname, convert, field.cached_col)
        for field in fields
        for convert in db.ops.get_db_converters(field.cached_col) + field.get_db_converters(db)
    ]

    def read(row: Sequence[Any], db: Any) -> Model:
        instance = model.__new__(model)
        values = vars(instance)
        values.update(zip(names, row, strict=True))
        for name, convert, column in converters:
            values[name] = convert(values[name], column, db)
        instance._state = ModelState()
        instance._state.adding, instance._state.db = False, db.alias
        return instance

    return read


@cache
def _insert(model: type[Model], count: int, or_update: tuple[str, ...]) -> tuple[str, list[Any]]:
    generated = None if or_update else model._meta.auto_field
    fields = [field for field in model._meta.concrete_fields if field is not generated]
    rows = ", ".join([_marks(len(fields))] * count)
    sql = f"INSERT INTO {_table(model)} ({_columns(fields)}) VALUES {rows}"
    if or_update:
        columns = (_field(model, name).column for name in or_update)
        changes = ", ".join(f'"{column}" = excluded."{column}"' for column in columns)
        sql += f" ON CONFLICT ({_columns([model._meta.pk])}) DO UPDATE SET {changes}"
    return sql, fields


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields, pk = [_field(model, name) for name in names], model._meta.pk
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f"UPDATE {_table(model)} SET {changes} WHERE {_columns([pk])} = %s", [*fields, pk]


def _field(model: type[Model], name: str) -> Any:
    return model._meta.get_field(name)


def _table(model: type[Model]) -> str:
    return f'"{model._meta.db_table}"'


def _columns(fields: Sequence[Any], prefix: str = "") -> str:
    return ", ".join(f'{prefix}"{field.column}"' for field in fields)


def _marks(count: int) -> str:
    return f"({', '.join(['%s'] * count)})"
