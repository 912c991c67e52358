"""JSON Schemas for the OpenAPI document, made from msgspec types."""

import inspect
from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Any, TypeAlias

import msgspec

Schema = dict[str, Any]
Time: TypeAlias = Annotated[datetime, msgspec.Meta(tz=True)]


def ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def components(kinds: Iterable[type], *, prefix: str = "") -> dict[str, Schema]:
    """Return the schemas of these types and of all that they refer to, by component name."""
    _, found = msgspec.json.schema_components(kinds, ref_template=ref(prefix + "{name}")["$ref"])
    for name, schema in found.items():
        schema["title"] = prefix + name
        if "description" in schema:
            schema["description"] = inspect.cleandoc(schema["description"])
        _type_enums(schema)
        for field in schema.get("properties", {}).values():
            _put_default_in_words(field)
        # Clients must accept fields that are added later.
        schema.pop("additionalProperties", None)
    return {prefix + name: schema for name, schema in found.items()}


def _put_default_in_words(field: Schema) -> None:
    """Move a `default` to the description, or generated clients would send it as a choice."""
    if (default := field.pop("default", None)) not in (None, "", [], {}):
        words = f"By default, `{msgspec.json.encode(default).decode()}`."
        field["description"] = f"{field.get('description', '')} {words}".lstrip()


def _type_enums(schema: object) -> None:
    """Mark each enum of strings as such, or client generators would leave its field untyped."""
    if isinstance(schema, dict):
        values = schema.get("enum")
        if isinstance(values, list) and all(isinstance(value, str) for value in values):
            schema["type"] = "string"
        schema = list(schema.values())
    if isinstance(schema, list):
        for part in schema:
            _type_enums(part)
