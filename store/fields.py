"""Turns a model's values into the database's and back, as the ORM would, but in fewer calls."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any
from uuid import UUID

import msgspec
from django.core.exceptions import ImproperlyConfigured
from django.db import models

_TYPES: dict[str, type | None] = {
    **dict.fromkeys(("AutoField", "BigAutoField", "IntegerField", "BigIntegerField"), int),
    **dict.fromkeys(("PositiveIntegerField", "PositiveSmallIntegerField"), int),
    "BooleanField": bool,
    "CharField": str,
    "TextField": str,
    "BinaryField": bytes,
    "DateField": date,
    "DateTimeField": datetime,
    "DurationField": timedelta,
    "DecimalField": Decimal,
    "FloatField": float,
    "UUIDField": UUID,
    "JSONField": None,
}
"""The kinds of column that the store knows, and the type that psycopg takes for each as it is."""


def check(*written: type[models.Model]) -> None:
    """Refuse a model that the store would write wrongly. Call it on import, to stop the start."""
    for model in written:
        Fields(model._meta.concrete_fields, written=True)


class Fields(list[Any]):
    """The fields that a statement takes values for."""

    def __init__(self, fields: Iterable[Any], *, written: bool = False) -> None:
        super().__init__(fields)
        for field in self:
            if _column(field).get_internal_type() not in _TYPES or (
                written and _fills_itself(field)
            ):
                raise ImproperlyConfigured(f"The store cannot handle {field}. See store/fields.py.")
        self._types = [_plain_type(field) for field in self]

    def stored(self, db: Any, values: Sequence[Any]) -> list[Any]:
        if db.vendor != "postgresql":
            return [_stored(db, field, value) for field, value in zip(self, values, strict=True)]
        return [
            value if plain and (value is None or type(value) is plain) else _stored(db, f, value)
            for f, plain, value in zip(self, self._types, values, strict=True)
        ]


class Columns:
    """The columns that a statement returns."""

    def __init__(self, db: Any, columns: Sequence[Any]) -> None:
        Fields(column.output_field for column in columns)
        self._converters = [
            (index, convert, column)
            for index, column in enumerate(columns)
            for convert in _converters(db, column)
        ]

    def loaded(self, db: Any, row: Sequence[Any]) -> list[Any]:
        values = list(row)
        for index, convert, column in self._converters:
            values[index] = convert(values[index], column, db)
        return values


def _stored(db: Any, field: Any, value: Any) -> Any:
    if value is not None and _is_plain_json(field):
        if db.vendor == "postgresql":
            return msgspec.json.encode(value).decode()
        value = msgspec.to_builtins(value)  # So that both take the same values.
    return field.get_db_prep_save(value, db)


def _converters(db: Any, column: Any) -> list[Callable[..., Any]]:
    if db.vendor == "postgresql" and _is_plain_json(getattr(column, "target", None)):
        return [lambda text, *_: text and msgspec.json.decode(text)]
    return [*db.ops.get_db_converters(column), *column.get_db_converters(db)]


def _column(field: Any) -> Any:
    return field.target_field if field.is_relation else field


def _fills_itself(field: Any) -> bool:
    """Whether a field gets its value from the database, or as it is saved."""
    is_stamped = getattr(field, "auto_now", False) or getattr(field, "auto_now_add", False)
    has_own_hook = not type(field).pre_save.__module__.startswith("django.")
    return bool(is_stamped or has_own_hook or field.generated or field.has_db_default())


def _plain_type(field: Any) -> type | None:
    """Return the type that needs no conversion. Our own field classes may change any, so None."""
    is_djangos = all(type(f).__module__.startswith("django.") for f in (field, _column(field)))
    return _TYPES[_column(field).get_internal_type()] if is_djangos else None


def _is_plain_json(field: Any) -> bool:
    return type(field) is models.JSONField and not (field.encoder or field.decoder)
