from typing import Any

from msgspec import Struct

from accounts.models import Device, User
from games.matches.reading.api import list_moves
from games.models import DefaultOrders
from games.play import api, suggestions
from turnpost.subjects import Subject
from webapi.routing.routes import route


class Export(Struct):
    default_orders: dict[str, dict[str, Any]]


def export(user: User, asking: Device) -> Export:
    return Export(dict(DefaultOrders.objects.filter(user=user).values_list("game", "orders")))


def erase(user: User) -> None:
    DefaultOrders.objects.filter(user=user).delete()


SUBJECT = Subject(
    routes=[
        route("api/v1/matches/<id>/moves", get=list_moves, post=api.make_move),
        route("api/v1/matches/<id>/resign", post=api.resign),
        route("api/v1/matches/<id>/suggestion", get=suggestions.get_suggestion),
        route("api/v1/matches/<id>/orders", get=api.get_orders, put=api.set_orders),
        route("api/v1/matches/<id>/plan", get=api.get_plan, put=api.set_plan),
        route("api/v1/matches/<id>/plan/dropped", delete=api.dismiss_dropped_plan),
        route(
            "api/v1/me/orders/<str:game>", get=api.get_default_orders, put=api.set_default_orders
        ),
    ],
    export=export,
    erase=erase,
)
