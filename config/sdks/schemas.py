"""Questions about the JSON Schemas in an OpenAPI document."""

from collections.abc import Iterator
from typing import Any

Schema = dict[str, Any]

_SERVER_ROUTES = "/api/v1/server/"


def for_apps(document: Schema) -> Schema:
    """Leave out the routes for a studio's servers, and the schemas that only they use."""
    schemas = document["components"]["schemas"]
    paths = {p: each for p, each in document["paths"].items() if not p.startswith(_SERVER_ROUTES)}
    left_out = [each for path, each in document["paths"].items() if path not in paths]
    theirs = reached(left_out, schemas)
    others = [schema for name, schema in schemas.items() if name not in theirs]
    only_theirs = theirs - reached([paths, others], schemas)
    kept = {name: schema for name, schema in schemas.items() if name not in only_theirs}
    return {"paths": paths, "components": {"schemas": kept}}


def reached(start: object, schemas: dict[str, Schema]) -> set[str]:
    """Name the schemas that a part of the document refers to, directly or through others."""
    found: set[str] = set()
    waiting = [start]
    while waiting:
        match part := waiting.pop():
            case {"$ref": str(path)} if (name := path.rpartition("/")[2]) not in found:
                found.add(name)
                waiting.append(schemas.get(name))
            case dict():
                waiting += part.values()
            case list():
                waiting += part
    return found


def target(reference: Schema) -> str:
    return str(reference["$ref"].rpartition("/")[2])


def within(shape: object) -> Iterator[Schema]:
    """Yield a shape, and those of its cases, items and values. It follows no reference."""
    if isinstance(shape, dict):
        yield shape
    if isinstance(shape, dict) and not words(shape):
        inner = [*shape.get("anyOf", ()), *shape.get("prefixItems", ())]
        for each in (*inner, shape.get("items"), shape.get("additionalProperties")):
            yield from within(each)


def cases(shape: Schema) -> list[Schema]:
    return [*shape.get("oneOf", ()), *shape.get("anyOf", ())]


def tag_field(union: Schema) -> str | None:
    return union["discriminator"]["propertyName"] if "discriminator" in union else None


def values(shape: Schema) -> list[object]:
    """Return the values of an enum, or of a union of nothing but enums."""
    if shape == {"type": "null"}:
        return [None]
    parts = [values(each) for each in cases(shape)] or [shape.get("enum", [])]
    return [value for part in parts for value in part] if all(parts) else []


def words(shape: Schema) -> list[str]:
    """Return an enum's values if they are all strings, apart from null."""
    given = [value for value in values(shape) if value is not None]
    strings = [value for value in given if isinstance(value, str)]
    return list(dict.fromkeys(strings)) if strings == given else []


def is_page(schema: Schema) -> bool:
    return set(schema.get("properties", ())) == {"results", "next"} and "x-game" not in schema


def is_tuple(shape: Schema) -> bool:
    """Whether it is an array that always has the same parts."""
    return "prefixItems" in shape and shape.get("minItems") == len(shape["prefixItems"])


def is_mixed_tuple(shape: Schema) -> bool:
    return is_tuple(shape) and any(part != shape["prefixItems"][0] for part in shape["prefixItems"])
