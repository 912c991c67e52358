from typing import Annotated, Any

from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.openapi import options_schema, orders_schema
from games.rules import all_games
from games.selectors.shapes import Slug
from webapi.paging import Next
from webapi.views import OpenView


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


class GamePage(Struct):
    results: list[Game]
    next: Next


class Games(OpenView):
    @extend_schema(operation_id="list_games", summary="List the games", responses={200: GamePage})
    def get(self, request: Request) -> Response:
        games = [
            Game(
                g.slug,
                g.name,
                g.min_seats,
                g.max_seats,
                g.rules_version,
                options_schema(g),
                orders_schema(g),
                list(g.first_deck),
            )
            for g in all_games().values()
        ]
        return Response(GamePage(games, next=None))
