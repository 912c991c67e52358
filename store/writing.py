"""Plain SQL for the few writes that every move makes. PostgreSQL and SQLite both take it.

The ORM spends longer building these than the database does running them. Here each is built once,
from the model's own fields. No signal or `save` method runs.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db.models import Model

from store.batching import link
from store.fields import Fields


def insert(rows: Sequence[Model]) -> None:
    """Insert as `bulk_create` does, but read no ids back."""
    if rows:
        _insert(type(rows[0]), len(rows)).run(rows)


def update(row: Model, names: tuple[str, ...]) -> None:
    """Save these fields, as `save(update_fields=names)` does."""
    _update(type(row), names).run([row])


def set_true(model: type[Model], flags: tuple[str, ...], **where: object) -> None:
    """Set these flags in the rows with these values, unless the first flag is set already."""
    sql, fields = _set_true(model, flags, tuple(where))
    (writer := link()).write(sql, fields.stored(writer.db, list(where.values())))


class _Write:
    def __init__(self, sql: str, fields: list[Any]) -> None:
        self._sql, self._fields = sql, Fields(fields, written=True)
        self._names = [field.attname for field in fields]

    def run(self, rows: Sequence[Model]) -> None:
        db = (writer := link()).db
        values: list[Any] = []
        for row in rows:
            values += self._fields.stored(db, [getattr(row, name) for name in self._names])
        writer.write(self._sql, values)


@cache
def _insert(model: type[Model], count: int) -> _Write:
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    rows = ", ".join([f"({marks})"] * count)
    return _Write(f"INSERT INTO {_table(model)} ({columns}) VALUES {rows}", fields)


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> _Write:
    fields = [_field(model, name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE {_table(model)} SET {changes} WHERE "id" = %s'
    return _Write(sql, [*fields, model._meta.pk])


@cache
def _set_true(
    model: type[Model], flags: tuple[str, ...], where: tuple[str, ...]
) -> tuple[str, Fields]:
    changes = ", ".join(f'"{flag}" = TRUE' for flag in flags)
    fields = Fields(_field(model, name) for name in where)
    tests = "".join(f'"{field.column}" = %s AND ' for field in fields)
    return f'UPDATE {_table(model)} SET {changes} WHERE {tests}NOT "{flags[0]}"', fields


def _field(model: type[Model], name: str) -> Any:
    return model._meta.get_field(name)


def _table(model: type[Model]) -> str:
    return f'"{model._meta.db_table}"'
