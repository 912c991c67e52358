from typing import Any

from msgspec import Struct

from accounts.models import Device, User
from games.matches.reading.api import list_moves
from games.models import DefaultOrders
from games.play.api import moves, orders, planning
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
        route("api/v1/matches/<id>/moves", get=list_moves, post=moves.make_move),
        route("api/v1/matches/<id>/resign", post=moves.resign),
        route("api/v1/matches/<id>/orders", get=orders.get_orders, put=orders.set_orders),
        route("api/v1/matches/<id>/plan", get=planning.get_plan, put=planning.set_plan),
        route(
            "api/v1/me/orders/<str:game>",
            get=orders.get_default_orders,
            put=orders.set_default_orders,
        ),
    ],
    export=export,
    erase=erase,
)
