"""Gives every body in the OpenAPI document an example, put together from those of its parts."""

import inspect
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

import msgspec

from webapi import problems
from webapi.routing.schemas import Schema

ID = UUID("7f9c24e5-b6a1-4d0f-8c3e-2a1b5d6f7089")
MOMENT = datetime(2027, 1, 1, 9, 30, tzinfo=UTC)

_BY_FORMAT = {"uuid": str(ID), "date-time": f"{MOMENT:%Y-%m-%dT%H:%M:%SZ}"}
_BY_TYPE = {"string": "…", "integer": 1, "number": 1, "boolean": False, "null": None}


def add_examples(result: Schema, **context: Any) -> Schema:
    """Add the examples to a finished document, as a postprocessing hook of drf-spectacular."""
    schemas = result["components"]["schemas"]
    result["components"]["examples"] = {
        kind.code: {"value": _problem(kind)} for kind in _kinds(problems.Problem)
    }
    for operation in (each for path in result["paths"].values() for each in path.values()):
        for media in operation.get("requestBody", {}).get("content", {}).values():
            if "examples" not in media:
                media["example"] = _example(media["schema"], schemas, brief=True)
        for answer in operation["responses"].values():
            for media_type, media in answer.get("content", {}).items():
                if media_type == problems.MEDIA_TYPE:
                    codes = re.findall(r"`(\w+)`", answer["description"])
                    media["examples"] = {c: {"$ref": f"#/components/examples/{c}"} for c in codes}
                else:
                    media["example"] = _example(media["schema"], schemas, brief=False)
    return result


def _example(schema: Schema, schemas: dict[str, Schema], *, brief: bool) -> Any:
    """Make an example. A `brief` one, for a request, omits optional fields that have none."""
    if "examples" in schema:
        return schema["examples"][0]
    if "$ref" in schema:
        return _example(schemas[schema["$ref"].rpartition("/")[2]], schemas, brief=brief)
    if "enum" in schema:
        return schema.get("default", schema["enum"][0])
    if "anyOf" in schema:
        return _example(schema["anyOf"][0], schemas, brief=brief)
    if schema.get("default") not in (None, [], {}):
        return schema["default"]
    if schema["type"] == "array":
        return [_example(schema["items"], schemas, brief=brief)]
    if schema["type"] == "object":
        return {
            name: _example(part, schemas, brief=brief)
            for name, part in schema.get("properties", {}).items()
            if not brief or name in schema.get("required", ()) or "examples" in str(part)
        }
    return _BY_FORMAT.get(schema.get("format", ""), _BY_TYPE[schema["type"]])


def _kinds(base: type[problems.Problem]) -> Iterator[type[problems.Problem]]:
    """Yield the class that brings in each code."""
    for kind in sorted(base.__subclasses__(), key=lambda kind: kind.code):
        if "code" in vars(kind):
            yield kind
        yield from _kinds(kind)


def _problem(kind: type[problems.Problem]) -> Any:
    example = kind.__new__(kind)
    problems.Problem.__init__(example, inspect.getdoc(kind) or "")
    if kind is problems.Invalid:
        example = problems.Invalid.field("seat_count", "required", "This field is required.")
    return msgspec.json.decode(example.response().content) | {"request_id": ID.hex[:16]}
