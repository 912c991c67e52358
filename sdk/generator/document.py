"""Reads the OpenAPI document. It knows only the parts of OpenAPI that Turnpost uses."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, cast

from sdk.generator import names
from sdk.generator.shapes import (
    Api,
    Change,
    Enum,
    Field,
    ListOf,
    MapOf,
    Model,
    Named,
    Nullable,
    Operation,
    Scalar,
    TokenUse,
    Type,
    named_in,
)

Schema = dict[str, Any]

SAFE_POSTS = {"make_move", "resign", "mark_read", "join_by_code", "join_match"}
"""POSTs that change nothing and succeed if sent again, as do those with an `Idempotency-Key`."""
ENDS_THE_SESSION = {"log_out", "delete_me"}
NOT_GENERATED = {"stream_events"}


def read(document: Schema) -> Api:
    return _Reader(document).api


class _Reader:
    def __init__(self, document: Schema) -> None:
        schemas = document["components"]["schemas"]
        self.schemas: dict[str, Schema] = {names.of_model(n): s for n, s in schemas.items()}
        self.enum_names = names.of_enums(list(self._enum_uses()), taken=self.schemas)
        self.api = api = Api()
        self.changes: set[str] = set()
        for name, schema in self.schemas.items():
            if "properties" in schema and not _is_page(schema):
                api.models[name] = self._model(name, schema)
        for name, schema in self.schemas.items():
            if members := schema.get("oneOf", schema.get("anyOf")):
                api.unions[name] = [self._member(_target(each), of=name) for each in members]
        codes = set()
        for path, methods in document["paths"].items():
            for method, operation in methods.items():
                for status, answer in operation["responses"].items():
                    if status >= "400":
                        codes.update(re.findall(r"`(\w+)`", answer["description"]))
                if operation["operationId"] not in NOT_GENERATED:
                    api.operations.append(self._operation(method.upper(), path, operation))
        api.enums["ProblemCode"] = Enum("ProblemCode", tuple(sorted(codes)))

    def _enum_uses(self) -> Iterator[names.EnumUse]:
        for model, schema in self.schemas.items():
            for name, field in _fields(schema).items():
                if values := _enum_values(field):
                    yield names.EnumUse(model, name, schema.get("x-game", ""), frozenset(values))

    def _model(self, name: str, schema: Schema) -> Model:
        fields = []
        for field, shape in _fields(schema).items():
            enum = None
            if values := _enum_values(shape):
                use = names.EnumUse(name, field, schema.get("x-game", ""), frozenset(values))
                enum = Enum(self.enum_names[use], tuple(values))
                enum = self.api.enums.setdefault(enum.name, enum)
            is_required = field in schema.get("required", ())
            doc = shape.get("description", "")
            fields.append(Field(field, self._type(shape, enum), is_required, doc))
        return Model(name, schema.get("description", ""), fields, _game_at(name, schema))

    def _member(self, name: str, *, of: str) -> Model:
        model, schema = self.api.models[name], self.schemas[name]
        model.union, model.game, model.tag = of, schema.get("x-game"), _tag(schema)
        return model

    def _type(self, shape: Schema, enum: Enum | None = None) -> Type:
        match shape:
            case {"$ref": _} if _target(shape) in self.schemas:
                return Named(_target(shape))
            case {"anyOf": [*cases]}:
                types = {self._type(each, enum) for each in cases if each != {"type": "null"}}
                one = types.pop() if len(types) == 1 else "any"
                return Nullable(one) if {"type": "null"} in cases else one
            case {"type": [kind, "null"]}:
                return self._type(shape | {"type": kind})
            case {"type": "string", "enum": _} if enum:
                return enum
            case {"type": "string", "format": "date-time"}:
                return "time"
            case {"type": "array", "items": dict(item)}:
                return ListOf(self._type(item, enum))
            case {"type": "object", "additionalProperties": dict(item)} if item:
                return MapOf(self._type(item, enum))
            case {"type": "string" | "integer" | "number" | "boolean" | "object" as kind}:
                return cast(Scalar, kind)
        return "any"

    def _operation(self, method: str, path: str, operation: Schema) -> Operation:
        name, given = operation["operationId"], operation.get("parameters", [])
        answers = (each for status, each in operation["responses"].items() if status < "300")
        answer = _json_schema(next(answers))
        if is_paged := bool(answer and "$ref" in answer and _is_page(self._find(answer))):
            answer = self._find(answer or {})["properties"]["results"]["items"]
        takes_key = any(each["name"] == "Idempotency-Key" for each in given)
        return Operation(
            name=name,
            doc=f"{operation['summary']}. {operation.get('description', '')}",
            method=method,
            path=path.removeprefix("/api/v1"),
            parts=[Field(part, "string", True) for part in re.findall(r"{(\w+)}", path)],
            query=[
                Field(each["name"], self._type(each["schema"]), False, each.get("description", ""))
                for each in given
                if each["in"] == "query"
            ],
            body=self._body(method, operation.get("requestBody"), answer),
            answer=self._type(answer) if answer else None,
            is_paged=is_paged,
            takes_key=takes_key,
            is_safe_to_repeat=method in ("GET", "PUT") or takes_key or name in SAFE_POSTS,
            token=_token(operation, answer),
        )

    def _body(self, method: str, request: Schema | None, answer: Schema | None) -> Field | None:
        if not (request and (shape := _json_schema(request))):
            return None
        type = self._type(shape)
        if method == "PATCH":
            type = self._as_changes(self.api.models[named_in(type)], is_answer=shape == answer)
        return Field("body", type, request.get("required", False) or method in ("PUT", "PATCH"))

    def _as_changes(self, model: Model, *, is_answer: bool) -> Named:
        """Make a model a PATCH's body. If it is also the answer, with every field, make a twin."""
        name = f"{model.name}Changes" if is_answer else model.name
        if name in self.changes:  # Another PATCH takes the same body.
            return Named(name)
        self.changes.add(name)
        changes = [
            replace(each, type=Change(each.type.item)) if isinstance(each.type, Nullable) else each
            for each in model.fields
        ]
        model.fields = [replace(each, is_required=True) for each in model.fields]
        self.api.models[name] = replace(model, name=name, fields=changes)
        return Named(name)

    def _find(self, reference: Schema) -> Schema:
        return self.schemas[_target(reference)]


def _target(reference: Schema) -> str:
    return names.of_model(reference["$ref"].rpartition("/")[2])


def _json_schema(message: Schema) -> Schema | None:
    return message["content"]["application/json"]["schema"] if "content" in message else None


def _is_page(schema: Schema) -> bool:
    return set(schema.get("properties", ())) == {"results", "next"}


def _tag(schema: Schema) -> str | None:
    return next(iter(schema["properties"].get("type", {}).get("enum", ())), None)


def _fields(schema: Schema) -> dict[str, Schema]:
    fields = schema.get("properties", {})
    return {name: each for name, each in fields.items() if name != "type" or not _tag(schema)}


def _enum_values(shape: object) -> list[str]:
    """Return a field's enum values, however deep in lists and maps."""
    if not isinstance(shape, dict):
        return []
    inner = [*shape.get("anyOf", ()), shape.get("items"), shape.get("additionalProperties")]
    own = shape.get("enum", []) if shape.get("type") == "string" else []
    return [*own, *(value for each in inner for value in _enum_values(each))]


def _game_at(name: str, schema: Schema) -> tuple[str, ...]:
    fields = schema["properties"]
    if "$ref" in fields.get("match", ()):
        return ("match", "game")
    return ("slug",) if name == "Game" else ("game",) if "game" in fields else ()


def _token(operation: Schema, answer: Schema | None) -> TokenUse:
    # A guardian is also given a session, but that one is the child's.
    if "auth" in operation["tags"] and answer and _target(answer) == "Session":
        return "replace"
    if operation["operationId"] in ENDS_THE_SESSION:
        return "forget"
    # These need none, but answer in the language that the caller has chosen.
    is_translated = operation["operationId"] in ("list_games", "get_game", "preview_join_code")
    return "send" if operation.get("security") or is_translated else "none"
