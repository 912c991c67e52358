"""The schemas that come from the games' own types. Each union is flat, and keyed by `type`."""

from collections.abc import Iterable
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
    _, definitions = msgspec.json.schema_components([kind])
    schema: Schema = definitions.pop(kind.__name__)
    return schema | {"title": title} | ({"$defs": definitions} if definitions else {})


def add_game_schemas(result: Schema, **context: Any) -> Schema:
    """Add each game's schemas to the document. It is a postprocessing hook of drf-spectacular."""
    schemas = result["components"]["schemas"]
    schemas |= components([*SERVER_ACTIONS, *COMMON_EVENTS], prefix="Server")
    logged_actions = _tags(SERVER_ACTIONS, "Server")
    events = _tags(COMMON_EVENTS, "Server")
    actions: dict[str, str] = {}
    views: dict[str, str] = {}
    options, orders = [], []

    for game in all_games().values():
        prefix = "".join(word.title() for word in game.slug.split("-"))
        kinds = [game.options_type, game.orders_type, game.view_type]
        own = components([*kinds, *game.action_types, *game.event_types], prefix=prefix)
        schemas |= {name: schema | {"x-game": game.slug} for name, schema in own.items()}
        options.append(ref(prefix + game.options_type.__name__))
        orders.append(ref(prefix + game.orders_type.__name__))
        views |= _tags([game.view_type], prefix)
        actions |= _tags(game.action_types, prefix)
        events |= _tags(game.event_types, prefix)
        for event in game.event_types:
            schemas[prefix + event.__name__] = _redacted(event, schemas[prefix + event.__name__])
        for action in game.action_types:
            # A type of its own, since some generators let a class belong to one union only.
            name = f"{prefix}Logged{action.__name__}"
            schemas[name] = _redacted(action, schemas[prefix + action.__name__]) | {"title": name}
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


def _tags(kinds: Iterable[type[msgspec.Struct]], prefix: str) -> dict[str, str]:
    """Return each type's tag, by its component's name."""
    return {prefix + kind.__name__: tag_of(kind) for kind in kinds}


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
    for name, audience in audiences(kind).items():
        if audience is not Audience.EVERYONE:
            others = " for all but its own seat" if audience is Audience.OWNER else ""
            properties[name] = {
                "anyOf": [properties[name], {"type": "null"}],
                "description": f"Null{others} until the match is over.",
            }
    return schema | {"properties": properties}
