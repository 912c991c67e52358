"""The schemas that come from the games' own types. Each union is flat, and keyed by `type`."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

import msgspec

from games.api.examples import component_examples
from games.engine.codec import SERVER_ACTIONS
from games.engine.contract import Game
from games.engine.messages import Audience, Message, audiences, tag_of
from games.engine.play import COMMON_EVENTS
from games.rules import all_games
from webapi.routing.schemas import Schema, components, ref


@cache
def options_schema(game: Game[Any, Any]) -> Schema:
    schema = _standalone(game.options_type, f"{game.name} options")
    schema["properties"]["first_seat"]["maximum"] = game.max_seats - 1
    return schema


@cache
def orders_schema(game: Game[Any, Any]) -> Schema:
    return _standalone(game.orders_type, f"{game.name} standing orders")


def _standalone(kind: type, title: str) -> Schema:
    [own], definitions = msgspec.json.schema_components([kind])
    schema: Schema = definitions.pop(own["$ref"].rpartition("/")[2])
    return schema | {"title": title} | ({"$defs": definitions} if definitions else {})


def add_game_schemas(result: Schema, **context: Any) -> Schema:
    """Add each game's schemas to the document. It is a postprocessing hook of drf-spectacular."""
    schemas = result["components"]["schemas"]
    schemas |= components([*SERVER_ACTIONS, *COMMON_EVENTS], prefix="Server")
    logged_actions = _tags(SERVER_ACTIONS, _names(SERVER_ACTIONS, "Server"))
    events = _tags(COMMON_EVENTS, _names(COMMON_EVENTS, "Server"))
    actions: dict[str, str] = {}
    views: dict[str, str] = {}
    options, orders = [], []

    for game in all_games().values():
        kinds = [game.options_type, game.orders_type, game.view_type]
        kinds += [*game.action_types, *game.event_types]
        prefix = "".join(word.title() for word in game.slug.split("-"))
        # The game "club" with a type `Member` must not replace the server's `ClubMember`.
        while schemas.keys() & (own := components(kinds, prefix=prefix)):
            prefix += "Game"
        names = _names(kinds, prefix)
        schemas |= {name: schema | {"x-game": game.slug} for name, schema in own.items()}
        options.append(ref(names[game.options_type]))
        orders.append(ref(names[game.orders_type]))
        views |= _tags([game.view_type], names)
        actions |= _tags(game.action_types, names)
        events |= _tags(game.event_types, names)
        for event in game.event_types:
            schemas[names[event]] = _redacted(event, schemas[names[event]])
        for action in game.action_types:
            # A type of its own, since some generators let a class belong to one union only.
            name = f"{prefix}Logged{names[action].removeprefix(prefix)}"
            while name in schemas:
                name += "Action"
            schemas[name] = _redacted(action, schemas[names[action]]) | {"title": name}
            logged_actions[name] = tag_of(action)

    schemas["Options"] = {"anyOf": options}
    schemas["Orders"] = {"anyOf": orders}
    schemas["View"] = _union(views)
    schemas["Action"] = _union(actions)
    schemas["LoggedAction"] = _union(logged_actions)
    schemas["Event"] = _union(events)
    for name, example in component_examples().items():
        schemas[name]["examples"] = [example]
    return result


def _names(kinds: Sequence[type], prefix: str) -> dict[type, str]:
    """Return each type's component name. msgspec changes one that is shared, or is not ASCII."""
    references, _ = msgspec.json.schema_components(kinds, ref_template=prefix + "{name}")
    return {kind: each["$ref"] for kind, each in zip(kinds, references, strict=True)}


def _tags(kinds: Iterable[type[msgspec.Struct]], names: Mapping[type, str]) -> dict[str, str]:
    """Return each type's tag, by its component's name."""
    return {names[kind]: tag_of(kind) for kind in kinds}


def _union(tags: dict[str, str]) -> Schema:
    """Build a union. A tag that two games share maps to the first; `x-game` tells them apart."""
    mapping: dict[str, str] = {}
    for name, tag in tags.items():
        mapping.setdefault(tag, ref(name)["$ref"])
    return {
        "oneOf" if len(mapping) == len(tags) else "anyOf": [ref(name) for name in tags],
        "discriminator": {"propertyName": "type", "mapping": mapping},
    }


def _redacted(kind: type[Message], schema: Schema) -> Schema:
    """Return the schema with each field that is not public made nullable."""
    properties = dict(schema["properties"])
    for name, audience in zip(kind.__struct_encode_fields__, audiences(kind).values(), strict=True):
        if audience is not Audience.EVERYONE:
            others = " for all but its own seat" if audience is Audience.OWNER else ""
            properties[name] = {
                "anyOf": [properties[name], {"type": "null"}],
                "description": f"Null{others} until the match is over.",
            }
    return schema | {"properties": properties}
