"""The API, in terms that all of the languages share."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias


@dataclass(frozen=True)
class Named:
    """A model or a union."""

    name: str


@dataclass(frozen=True)
class Enum:
    """An open enum: a value that is not listed is kept."""

    name: str
    values: tuple[str, ...]


@dataclass(frozen=True)
class ListOf:
    item: "Type"


@dataclass(frozen=True)
class MapOf:
    item: "Type"


@dataclass(frozen=True)
class Nullable:
    item: "Type"


@dataclass(frozen=True)
class Change:
    """A field for which null, which clears it, differs from leaving it out."""

    item: "Type"


Scalar: TypeAlias = Literal[
    "string", "integer", "long", "number", "boolean", "time", "object", "any"
]
Type: TypeAlias = Scalar | Named | Enum | ListOf | MapOf | Nullable | Change


@dataclass(frozen=True)
class Field:
    name: str
    type: Type
    is_required: bool
    doc: str = ""

    @property
    def held_as(self) -> Type:
        """Its type in a language where null also stands for "left out"."""
        return self.type if self.is_required else nullable(self.type)

    def as_change(self) -> "Field":
        """Return the field with null told apart from "left out", if it can be null."""
        return (
            replace(self, type=Change(self.type.item)) if isinstance(self.type, Nullable) else self
        )


class Tag(NamedTuple):
    field: str
    value: str | int


@dataclass
class Model:
    name: str
    doc: str
    fields: list[Field]
    game_at: tuple[str, ...] = ()
    """The path to the field that says which game the values inside it belong to."""
    game: str | None = None
    """The game that declares it. A union's member with none belongs to every game."""
    tag: Tag | None = None
    unions: list[str] = field(default_factory=list)
    is_tuple: bool = False
    """Whether its JSON is an array of its fields."""

    @property
    def keeps_json(self) -> bool:
        """Whether it has a `received` in Dart and Kotlin, where a model needs some field."""
        return bool(self.unions) or not self.fields


@dataclass
class Union:
    name: str
    members: list[Model]
    unknown: str
    """The name of its case for what is newer than the SDK."""
    tag_field: str | None
    is_by_game: bool
    """Whether it has every game's members, and so cannot be decoded without knowing the game."""


TokenUse: TypeAlias = Literal["none", "send", "replace", "forget"]
"""A call's use of the token. `replace` stores the answer's; `forget` drops ours afterwards."""


@dataclass
class Operation:
    name: str
    doc: str
    method: str
    path: str
    parts: list[Field]
    query: list[Field]
    conditions: list[Field]
    """The headers, such as `If-Match`, that the caller may give."""
    body: Field | None
    answer: Type | None
    is_paged: bool
    """Whether the answer comes in pages. If so, `answer` is the type of one item."""
    takes_key: bool
    is_safe_to_repeat: bool
    token: TokenUse


@dataclass
class Api:
    models: dict[str, Model] = field(default_factory=dict)
    unions: dict[str, Union] = field(default_factory=dict)
    enums: dict[str, Enum] = field(default_factory=dict)
    operations: list[Operation] = field(default_factory=list)

    def is_by_game(self, name: str) -> bool:
        return name in self.unions and self.unions[name].is_by_game

    def holds_union(self, type: Type | None) -> bool:
        """Whether a value of this type has one of the unions of every game inside it."""
        return self._reaches_union(type, through=lambda model: True)

    def needs_game(self, type: Type | None) -> bool:
        """Whether a value of this type can be decoded only if its game is given."""
        return self._reaches_union(type, through=lambda model: not model.game_at)

    def _reaches_union(self, type: Type | None, through: Callable[[Model], bool]) -> bool:
        seen, waiting = set(), [named_in(type)]
        while waiting:
            if self.is_by_game(name := waiting.pop()):
                return True
            if name in self.models and name not in seen and through(self.models[name]):
                seen.add(name)
                waiting += [named_in(each.type) for each in self.models[name].fields]
        return False

    def positional(self, operation: Operation) -> list[Field]:
        """Return a call's path parts, and the game if neither they nor the answer name it."""
        parts = operation.parts
        if self.needs_game(operation.answer) and all(part.name != "game" for part in parts):
            return [*parts, Field("game", "string", is_required=True)]
        return parts


def nullable(type: Type) -> Nullable:
    return type if isinstance(type, Nullable) else Nullable(type)


def named_in(type: Type | None) -> str:
    while isinstance(type, ListOf | MapOf | Nullable | Change):
        type = type.item
    return type.name if isinstance(type, Named) else ""


def spell(type: Type, scalars: dict[str, str]) -> str:
    """Write a type as both Dart and Kotlin do, given the language's names for scalars."""
    match type:
        case Named(name) | Enum(name):
            return name
        case ListOf(item):
            return f"List<{spell(item, scalars)}>"
        case MapOf(item):
            return f"Map<String, {spell(item, scalars)}>"
        case Nullable(item):
            return f"{spell(item, scalars).removesuffix('?')}?"
        case Change(item):
            return f"Change<{spell(item, scalars).removesuffix('?')}>"
    return scalars[type]
