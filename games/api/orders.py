from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from games.api.base import MatchView
from games.engine.contract import Game
from games.rules import all_games
from games.selectors import loading, players
from games.services import orders
from games.services.refusals import MatchNotActive
from webapi.openapi import refusals
from webapi.problems import Forbidden, NotFound
from webapi.schemas import ref
from webapi.views import json_object

ORDERS = ref("Orders")


class SeatOrders(MatchView):
    @extend_schema(
        operation_id="get_orders",
        summary="Get your seat's standing orders",
        responses={200: ORDERS, **refusals(Forbidden, NotFound)},
    )
    def get(self, request: Request, id: str) -> Response:
        match = loading.visible_match(self.match_id, viewer=caller(request))
        return Response(players.orders(match, viewer=caller(request)))

    @extend_schema(
        operation_id="set_orders",
        summary="Replace them",
        description="If they answer the question that your seat has now, they are played at once.",
        request={"application/json": ORDERS},
        responses={200: ORDERS, **refusals(Forbidden, NotFound, MatchNotActive)},
    )
    def put(self, request: Request, id: str) -> Response:
        given = json_object(request)
        return Response(
            orders.set_orders(match_id=self.match_id, user=caller(request), given=given)
        )


class DefaultOrders(APIView):
    @extend_schema(
        operation_id="get_default_orders",
        summary="Get the orders that your new seats in a game start with",
        responses={200: ORDERS, **refusals(NotFound)},
    )
    def get(self, request: Request, game: str) -> Response:
        return Response(players.default_orders(_game(game), viewer=caller(request)))

    @extend_schema(
        operation_id="set_default_orders",
        summary="Replace them",
        request={"application/json": ORDERS},
        responses={200: ORDERS, **refusals(NotFound)},
    )
    def put(self, request: Request, game: str) -> Response:
        given = json_object(request)
        return Response(orders.set_defaults(user=caller(request), game=_game(game), given=given))


def _game(slug: str) -> Game[Any, Any]:
    if game := all_games().get(slug.strip().lower()):
        return game
    raise NotFound(f"There is no such game. Expected one of: {', '.join(all_games())}.")
