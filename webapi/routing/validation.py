"""Validates input against a msgspec struct, through DRF fields that are derived from it.

So a shape is declared once, and serves type checking, validation and the OpenAPI document.
"""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any, TypeVar

import msgspec
from msgspec import inspect
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from webapi.problems import FieldError, Invalid
from webapi.routing import fields

S = TypeVar("S", bound=msgspec.Struct)

INT32 = 2**31 - 1


def read(kind: type[S], data: object, *, at: str = "") -> S:
    """Return `data` as a `kind`, or raise `Invalid` with each wrong field, named from `at` down."""
    require_object(data, at)
    try:
        valid = validator_for(kind).run_validation(data)
    except ValidationError as error:
        raise Invalid(field_errors(error, at=at)) from None
    return msgspec.convert(valid, kind)


def read_one_of(kinds: tuple[type[S], ...], data: object, *, at: str) -> S:
    """Return `data` as the kind whose tag is in its `type`, or raise `Invalid`."""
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
    return list(islice(_flatten(error.detail, [at] if at else []), fields.MAX_ERRORS))


def _flatten(detail: Any, path: list[str]) -> Iterator[FieldError]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _flatten(inner, [*path, str(name)[:100]])
    elif isinstance(detail, list):
        for inner in detail:
            yield from _flatten(inner, path)
    else:
        yield FieldError(".".join(path), str(detail.code), str(detail))


def require_object(data: object, at: str) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise Invalid.field(at, "invalid", "Expected a JSON object.")
    return data


@cache
def validator_for(kind: type[msgspec.Struct]) -> fields.AnyField:
    """Return the field that validates a `kind`. It keeps no state, so every request shares it."""
    return _field(inspect.type_info(kind))


def _field(shape: inspect.Type, **common: Any) -> fields.AnyField:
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
            members = {f.encode_name: _field(f.type, required=f.required) for f in shape.fields}
            return fields.Object(members, **common)
        case inspect.AnyType():
            return fields.Unchecked(**common, allow_null=common.get("required", False))
    raise TypeError(f"Input cannot be validated as {shape}.")
