"""The API, in terms that all of the languages share."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias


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
    """A field of a PATCH, which null clears and leaving out does not."""

    item: "Type"


Scalar: TypeAlias = Literal["string", "integer", "number", "boolean", "time", "object", "any"]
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


@dataclass
class Model:
    name: str
    doc: str
    fields: list[Field]
    game_at: tuple[str, ...] = ()
    """The path to the field that says which game the values inside it belong to."""
    union: str | None = None
    game: str | None = None
    """The game of a union's member. One with none belongs to every game."""
    tag: str | None = None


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
    unions: dict[str, list[Model]] = field(default_factory=dict)
    enums: dict[str, Enum] = field(default_factory=dict)
    operations: list[Operation] = field(default_factory=list)

    def holds_union(self, type: Type | None) -> bool:
        name = named_in(type)
        fields = self.models[name].fields if name in self.models else []
        return name in self.unions or any(self.holds_union(each.type) for each in fields)

    def needs_game(self, type: Type | None) -> bool:
        """Whether a value of this type can be decoded only if its game is given."""
        if (name := named_in(type)) not in self.models:
            return name in self.unions
        model = self.models[name]
        return not model.game_at and any(self.needs_game(each.type) for each in model.fields)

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
            return f"{spell(item, scalars)}?"
        case Change(item):
            return f"Change<{spell(item, scalars)}>"
    return scalars[type]
