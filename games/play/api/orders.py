from typing import Annotated, Any, TypeAlias

from msgspec import Meta

from accounts.devices.callers import Caller
from games.engine import contract
from games.matches import loading
from games.matches.inputs import InstalledGame, MatchId
from games.matches.problems import MatchNotActive
from games.play import orders
from webapi.problems import Forbidden
from webapi.routing.inputs import raw_body
from webapi.routing.routes import operation
from webapi.routing.schemas import ref

NewOrders: TypeAlias = Annotated[dict[str, Any], raw_body(ref("Orders"))]
Orders: TypeAlias = Annotated[contract.Orders, Meta(extra_json_schema=ref("Orders"))]


@operation("Get your seat's standing orders", errors=[Forbidden])
def get_orders(user: Caller, match_id: MatchId) -> Orders:
    return orders.get_orders(loading.visible_match(match_id, viewer=user), viewer=user)


@operation("Replace them", errors=[Forbidden, MatchNotActive])
def set_orders(user: Caller, match_id: MatchId, body: NewOrders) -> Orders:
    """If they answer the question that your seat has now, they are played at once."""
    return orders.set_orders(match_id=match_id, user=user, given=body)


@operation("Get the orders that your new seats in a game start with")
def get_default_orders(user: Caller, game: InstalledGame) -> Orders:
    return loading.default_orders(game, viewer=user)


@operation("Replace them")
def set_default_orders(user: Caller, game: InstalledGame, body: NewOrders) -> Orders:
    return orders.set_defaults(user=user, game=game, given=body)
