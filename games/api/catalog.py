"""The routes that list the games, with their options and presets."""

from typing import Annotated, Any

from django.conf import settings
from django.utils.translation import gettext
from msgspec import Meta, Struct
from rest_framework.request import Request

from accounts.devices.authentication import activate_callers_language
from games.api.openapi import options_schema, orders_schema
from games.engine import contract
from games.matches.inputs import InstalledGame
from games.matches.reading.schemas import Options, Slug
from games.rules import all_games
from webapi.routing.paging import Next
from webapi.routing.routes import operation
from webapi.routing.schemas import ref


class Pace(Struct):
    """Medians of simulated matches, in which each person opens the app once a day.

    A wait is one for a different person.
    """

    seat_count: Annotated[int, Meta(examples=[2])]
    waits: Annotated[int, Meta(examples=[10])]
    days: Annotated[int, Meta(examples=[6])]


class Preset(Struct):
    """Send `options` with a new match. `pace` assumes that everybody sets these `orders`."""

    slug: Annotated[str, Meta(examples=["short"])]
    name: Annotated[str, Meta(examples=["Short"])]
    options: Options
    orders: Annotated[Any, Meta(extra_json_schema=ref("Orders"))]
    pace: list[Pace]

    @classmethod
    def of(cls, preset: contract.Preset) -> "Preset":
        pace = [Pace(seats, *each) for seats, each in preset.pace.items()]
        return cls(preset.slug, gettext(preset.name), preset.options, preset.orders, pace)


class Game(Struct):
    """The schemas are JSON Schemas: of a new match's `options`, and of standing orders."""

    slug: Slug
    name: str
    min_seats: int
    max_seats: int
    rules_version: int
    options_schema: dict[str, Any]
    orders_schema: dict[str, Any]
    first_deck: Annotated[list[str], Meta(description="What the deal shuffles first, in order.")]
    presets: list[Preset]
    piece_names: Annotated[
        dict[str, str],
        Meta(description="What to call the codes in a view.", examples=[{"bear": "Bär"}]),
    ]
    score_names: Annotated[
        dict[str, str],
        Meta(description="What to call the parts of a score.", examples=[{"pairs": "Paare"}]),
    ]

    @classmethod
    def of(cls, game: contract.Game[Any, Any]) -> "Game":
        return cls(
            slug=game.slug,
            name=gettext(game.name),
            min_seats=game.min_seats,
            max_seats=game.max_seats,
            rules_version=game.rules_version,
            options_schema=_translated(options_schema(game)),
            orders_schema=_translated(orders_schema(game)),
            first_deck=list(game.first_deck),
            presets=[Preset.of(preset) for preset in game.presets],
            piece_names={code: gettext(name) for code, name in game.piece_names.items()},
            score_names={code: gettext(name) for code, name in game.score_names.items()},
        )


class GamePage(Struct):
    results: list[Game]
    next: Next


@operation("List the games on offer", public=True, compress=True)
def list_games(request: Request) -> GamePage:
    activate_callers_language(request)
    return GamePage([Game.of(all_games()[slug]) for slug in settings.TURNPOST_GAMES], next=None)


@operation("Get a game, even one that is no longer on offer", public=True, compress=True)
def get_game(request: Request, game: InstalledGame) -> Game:
    activate_callers_language(request)
    return Game.of(game)


def _translated(schema: dict[str, Any]) -> dict[str, Any]:
    """Translate each field's description, which an app's form shows."""
    fields = {
        name: field | {"description": gettext(field["description"])}
        if field.get("description")
        else field
        for name, field in schema.get("properties", {}).items()
    }
    return schema | {"properties": fields}
