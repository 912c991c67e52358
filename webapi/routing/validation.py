"""Validates input against a msgspec struct, through a DRF serializer derived from it.

So a shape is declared once, and serves type checking, validation and the OpenAPI document.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Any, TypeVar

import msgspec
from msgspec import inspect
from rest_framework import serializers
from rest_framework.exceptions import ErrorDetail, ValidationError
from rest_framework.settings import api_settings

from webapi.problems import FieldError, Invalid
from webapi.routing import fields

S = TypeVar("S", bound=msgspec.Struct)

MAX_ERRORS = 20
INT32 = 2**31 - 1


def read(kind: type[S], data: object, *, at: str = "") -> S:
    """`data` as a `kind`, or `Invalid` with every wrong field, named from `at` down."""
    if _is_plain(kind):
        # What is right already needs no forgiving, and no wording of its errors.
        with suppress(msgspec.ValidationError):
            return msgspec.convert(data, kind)
    require_object(data, at)
    try:
        valid = serializer_for(kind).run_validation(data)
    except ValidationError as error:
        raise Invalid(field_errors(error, at=at)) from None
    return msgspec.convert(valid, kind)


def read_one_of(kinds: tuple[type[S], ...], data: object, *, at: str) -> S:
    """`data` as the kind whose tag its `type` is."""
    given = dict(require_object(data, at))
    tags, by_tag = _tags(kinds)
    try:
        tag = tags.run_validation(given.pop("type", serializers.empty))
    except ValidationError as error:
        raise Invalid(field_errors(error, at=f"{at}.type")) from None
    found: S = read(by_tag[tag], given, at=at)
    return found


@cache
def _tags(kinds: tuple[type[msgspec.Struct], ...]) -> tuple[fields.Choice, dict[Any, Any]]:
    by_tag = {kind.__struct_config__.tag: kind for kind in kinds}
    return fields.Choice(list(by_tag)), by_tag


def field_errors(error: ValidationError, *, at: str = "") -> list[FieldError]:
    return list(islice(_flatten(error.detail, [at] if at else []), MAX_ERRORS))


def _flatten(detail: Any, path: list[str]) -> Iterator[FieldError]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            whole = name == api_settings.NON_FIELD_ERRORS_KEY
            yield from _flatten(inner, path if whole else [*path, str(name)[:100]])
    elif isinstance(detail, list):
        for inner in detail:
            yield from _flatten(inner, path)
    else:
        yield FieldError(".".join(path), str(detail.code), str(detail))


def require_object(data: object, at: str) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise Invalid.field(at, "invalid", "Expected a JSON object.")
    return data


class Object(serializers.Serializer[Any]):
    """Refuses unknown fields, where DRF would drop them."""

    default_error_messages = {"invalid": "Expected a JSON object."}

    def to_internal_value(self, data: Any) -> Any:
        known = f"Expected: {', '.join(self.fields)}." if self.fields else "Expected none."
        unknown = (n for n in (data if isinstance(data, dict) else ()) if n not in self.fields)
        errors: dict[Any, Any] = {
            name: [ErrorDetail(f"Unknown field. {known}", "unknown")]
            for name in islice(unknown, MAX_ERRORS)
        }
        if isinstance(data, dict):
            # Generated clients send null for an optional field that was left out.
            optional = {n for n, f in self.fields.items() if not (f.required or f.allow_null)}
            data = {name: v for name, v in data.items() if not (v is None and name in optional)}
        try:
            value = super().to_internal_value(data)
        except ValidationError as error:
            assert isinstance(error.detail, dict)
            errors |= error.detail
        if errors:
            raise ValidationError(errors)
        return value


@cache
def _is_plain(kind: type[msgspec.Struct]) -> bool:
    """Whether all that msgspec accepts as a `kind`, its serializer would accept unchanged."""

    def is_plain(shape: inspect.Type) -> bool:
        match shape:
            case inspect.Metadata():
                return is_plain(shape.type)
            case inspect.IntType(ge=int(), le=int()):
                return True
        return isinstance(shape, inspect.LiteralType | inspect.BoolType | inspect.AnyType)

    shape = inspect.type_info(kind)
    assert isinstance(shape, inspect.StructType)
    return shape.forbid_unknown_fields and all(is_plain(field.type) for field in shape.fields)


@cache
def serializer_for(kind: type[msgspec.Struct]) -> Object:
    """One serves every request, since validating keeps nothing in it."""
    return _serializer_class(kind)()


def _serializer_class(kind: type[msgspec.Struct]) -> type[Object]:
    shape = inspect.type_info(kind)
    assert isinstance(shape, inspect.StructType)
    declared = {field.name: _field(field.type, required=field.required) for field in shape.fields}
    return type(kind.__name__, (Object,), declared)


def _field(shape: inspect.Type, **common: Any) -> "serializers.Field[Any, Any, Any, Any]":
    match shape:
        case inspect.Metadata():
            return _field(shape.type, **common)
        case inspect.UnionType(types=(inner, inspect.NoneType())):
            return _field(inner, **common, allow_null=True)
        case inspect.UnionType(types=(inspect.BoolType(), inspect.ListType() as items)):
            return fields.AllOrSome(child=_field(items.item_type), **common)
        case inspect.BoolType():
            return fields.Boolean(**common)
        case inspect.IntType(ge=least, le=most):
            least, most = -INT32 if least is None else least, INT32 if most is None else most
            return fields.Integer(min_value=least, max_value=most, **common)
        case inspect.StrType(min_length=least, max_length=most):
            common |= {"allow_blank": not least, "trim_whitespace": False}
            return fields.Text(min_length=least, max_length=most, **common)
        case inspect.LiteralType():
            return fields.Choice(list(shape.values), **common)
        case inspect.ListType() | inspect.VarTupleType():
            common |= {"min_length": shape.min_length, "max_length": shape.max_length}
            return fields.List(child=_field(shape.item_type), **common)
        case inspect.DictType(key_type=inspect.LiteralType(values=keys)):
            return fields.Mapping(
                keys=fields.Choice(list(keys)), child=_field(shape.value_type), **common
            )
        case inspect.UUIDType():
            return fields.Id(**common)
        case inspect.DateTimeType():
            return fields.Instant(**common)
        case inspect.TimeType():
            return fields.TimeOfDay(**common)
        case inspect.StructType():
            return _serializer_class(shape.cls)(**common)
        case inspect.AnyType():
            return serializers.JSONField(**common)
    raise TypeError(f"Input cannot be validated as {shape}.")
