"""Reads the OpenAPI document's schemas as models, unions and enums."""

import json
from collections.abc import Collection, Hashable, Iterator
from typing import cast

from config.sdks import names, schemas
from config.sdks.schemas import Schema
from config.sdks.shapes import (
    Api,
    Enum,
    Field,
    ListOf,
    MapOf,
    Model,
    Named,
    Scalar,
    Tag,
    Type,
    Union,
    nullable,
)

_WRITTEN_BY_APPS = ("Action", "Options", "Orders")
_KINDS = {str: "string", int: "integer", float: "number", bool: "boolean"}
_INT32 = range(-(2**31), 2**31)

Place = tuple[str, str]
"""A schema's name, and one of its fields."""


class TypeReader:
    def __init__(self, components: dict[str, Schema], reserved: names.Reserved) -> None:
        self.api = Api()
        self.scope = names.Scope(reserved.by_language)
        self.components = components
        self.tag_fields = dict(self._tag_fields())
        self.written_by_apps = schemas.reached([*map(components.get, _WRITTEN_BY_APPS)], components)
        self._choose_names(reserved.by_sdk)
        for name, schema in components.items():
            if values := schemas.words(schema):
                self._enum(self.names[name], values)
            elif self._is_model(name):
                self.api.models[self.names[name]] = self._model(name, self.names[name], schema)
        for name, schema in components.items():
            if schemas.cases(schema):
                self._union(self.names[name], schema, is_by_game=True)
        for use, shape in self._uses():
            if schemas.tag_field(shape):
                self._union(self.inline_names[use], shape, is_by_game=False)

    def of(self, shape: Schema, place: Place | None = None) -> Type:
        """Return a shape's type. Without its place, an inline enum, union or tuple has no name."""
        name = self.inline_names.get(self._use(place, shape)) if place else None
        if values := schemas.values(shape):
            one = self._enum(name, schemas.words(shape)) if name else _type_of_values(values)
            return nullable(one) if None in values else one
        match shape:
            case {"$ref": _}:
                return self._referred_to(schemas.target(shape))
            case {"discriminator": _} if name:
                return Named(name)
            case {"anyOf": [*cases]}:
                types = {self.of(each, place) for each in cases if each != {"type": "null"}}
                one = _widest(types)
                return nullable(one) if {"type": "null"} in cases else one
            case {"type": [kind, "null"]}:
                return self.of(shape | {"type": kind}, place)
            case {"type": "string", "format": "date-time"}:
                return "time"
            case {"prefixItems": _} if name and place:
                parts = [self.of(each, place) for each in shape["prefixItems"]]
                self.api.models[name] = _tuple(name, "", parts)
                return Named(name)
            case {"prefixItems": [first, *others]} if all(each == first for each in others):
                return ListOf(self.of(first, place))
            case {"type": "array"}:
                return ListOf(self.of(shape.get("items") or {}, place))
            case {"type": "object", "additionalProperties": dict(item)} if item:
                return MapOf(self.of(item, place))
            case {"type": "integer"} if _is_long(shape):
                return "long"
            case {"type": "string" | "integer" | "number" | "boolean" | "object" as kind}:
                return cast(Scalar, kind)
        return "any"

    def _referred_to(self, name: str) -> Type:
        schema = self.components.get(name, {})
        if values := schemas.words(schema):
            return self._enum(self.names[name], values)
        if self._is_model(name) or schemas.cases(schema):
            return Named(self.names[name])
        return ListOf("any") if "prefixItems" in schema else self.of(schema)

    def _is_model(self, name: str) -> bool:
        schema = self.components.get(name, {})
        return schemas.is_tuple(schema) or ("properties" in schema and not schemas.is_page(schema))

    def _enum(self, name: str, values: list[str]) -> Enum:
        return self.api.enums.setdefault(name, Enum(name, tuple(values)))

    def _model(self, component: str, name: str, schema: Schema) -> Model:
        doc = schema.get("description", "")
        shapes = self._fields(component)
        types = {field: self.of(shape, (component, field)) for field, shape in shapes.items()}
        if schemas.is_tuple(schema):
            return _tuple(name, doc, list(types.values()))
        is_written = "x-game" in schema and component in self.written_by_apps
        fields = []
        for key, shape in shapes.items():
            is_required = key in schema.get("required", ())
            field = Field(key, types[key], is_required, shape.get("description", ""))
            # Where the default is not null, sending null differs from leaving the field out.
            has_default = not is_required and "By default, `" in field.doc
            fields.append(field.as_change() if is_written and has_default else field)
        tag = None
        if tag_field := self.tag_fields.get(component):
            tag = Tag(tag_field, schema["properties"][tag_field]["enum"][0])
        return Model(name, doc, fields, _game_at(component, schema), schema.get("x-game"), tag)

    def _union(self, name: str, shape: Schema, *, is_by_game: bool) -> None:
        if name in self.api.unions:
            return
        members = [
            self.api.models[self.names[schemas.target(each)]] for each in schemas.cases(shape)
        ]
        unknown = self.scope.claim(f"Unknown{name}")
        union = Union(name, members, unknown, schemas.tag_field(shape), is_by_game)
        self.api.unions[name] = union
        for member in members:
            member.unions.append(name)

    def _fields(self, component: str) -> dict[str, Schema]:
        schema = self.components[component]
        if schemas.is_tuple(schema):
            return {f"item{n}": part for n, part in enumerate(schema["prefixItems"], 1)}
        fields = schema.get("properties", {})
        return {key: each for key, each in fields.items() if key != self.tag_fields.get(component)}

    def _tag_fields(self) -> Iterator[tuple[str, str]]:
        """Yield each member of a tagged union, with the field that holds its tag."""
        for schema in self.components.values():
            for outer in (schema, *schema.get("properties", {}).values()):
                for shape in schemas.within(outer):
                    if field := schemas.tag_field(shape):
                        yield from ((schemas.target(each), field) for each in schemas.cases(shape))

    def _choose_names(self, kept_from_games: Collection[str]) -> None:
        """Name the server's types first, so that installing a game renames none of them."""
        self.names: dict[str, str] = {}
        self.inline_names: dict[names.Use, str] = {}
        wanted = names.of_inline_types([use for use, _ in self._uses()])
        claimed: dict[Hashable, str] = {}
        for is_of_a_game in (False, True):
            for name, schema in self.components.items():
                if ("x-game" in schema) == is_of_a_game:
                    self.names[name] = self.scope.claim(names.of_model(name))
            for use, name in wanted.items():
                if bool(use.game) == is_of_a_game:
                    if (key := (name, use.game, use.content)) not in claimed:
                        claimed[key] = self.scope.claim(name)
                    self.inline_names[use] = claimed[key]
            self.scope.reserved.update(kept_from_games)

    def _uses(self) -> Iterator[tuple[names.Use, Schema]]:
        """Yield the enums, unions and tuples that are written in a field, and so have no name."""
        for component in self.components:
            for field, outer in self._fields(component).items():
                for shape in schemas.within(outer):
                    if _content(shape):
                        yield self._use((component, field), shape), shape

    def _use(self, place: Place, shape: Schema) -> names.Use:
        return names.Use(*place, self.components[place[0]].get("x-game", ""), _content(shape))


def _content(shape: Schema) -> Hashable:
    """Return what makes two inline types the same, or None for a shape that needs no name."""
    if values := schemas.words(shape):
        return frozenset(values)
    if schemas.tag_field(shape):
        return tuple(sorted(map(schemas.target, schemas.cases(shape))))
    return json.dumps(shape["prefixItems"]) if schemas.is_mixed_tuple(shape) else None


def _tuple(name: str, doc: str, parts: list[Type]) -> Model:
    fields = [Field(f"item{n}", part, is_required=True) for n, part in enumerate(parts, 1)]
    return Model(name, doc, fields, is_tuple=True)


def _type_of_values(values: list[object]) -> Type:
    kinds = {
        "long" if isinstance(value, int) and value not in _INT32 else _KINDS.get(type(value), "any")
        for value in values
        if value is not None
    }
    return _widest(cast(set[Type], kinds))


def _widest(types: set[Type]) -> Type:
    """Return the narrowest type that holds a value of any of these."""
    if len(types) == 1:
        return next(iter(types))
    if types and types <= {"integer", "long", "number"}:
        return "number" if "number" in types else "long"
    return "any"


def _is_long(shape: Schema) -> bool:
    limits = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")
    return any(int(shape.get(each, 0)) not in _INT32 for each in limits)


def _game_at(name: str, schema: Schema) -> tuple[str, ...]:
    fields = schema["properties"]
    if "$ref" in fields.get("match", ()):
        return ("match", "game")
    return ("slug",) if name == "Game" else ("game",) if "game" in fields else ()
