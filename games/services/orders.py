"""Standing orders: a seat's own, and a user's defaults for new seats."""

from typing import Any
from uuid import UUID

from django.utils import timezone

from accounts.models import User
from games.engine import codec
from games.engine.contract import Game, Orders
from games.models import DefaultOrders, Match
from games.selectors.loading import own_seat
from games.services import play
from games.services.access import not_active
from games.services.locking import locked
from webapi.validation import read


def set_orders(*, match_id: UUID, user: User, given: object) -> Orders:
    """Replace a seat's orders. If they answer its present question, they are played at once."""
    with locked(match_id) as match:
        seat = own_seat(match, viewer=user)
        orders = read(match.rules.orders_type, given)
        if match.is_over:
            raise not_active(match)
        seat.orders = codec.dump(orders)
        seat.save(update_fields=["orders"])
        if match.status == Match.Status.ACTIVE:
            # The answer does not show the table, so the seat is notified like any other.
            play.carry_on(match, now=timezone.now())
        return orders


def set_defaults(*, user: User, game: Game[Any, Any], given: object) -> Orders:
    orders = read(game.orders_type, given)
    DefaultOrders.objects.update_or_create(
        user=user, game=game.slug, defaults={"orders": codec.dump(orders)}
    )
    return orders
