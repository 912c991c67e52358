"""Standing orders: a seat's own, and a user's defaults for new seats."""

from typing import Any
from uuid import UUID

from django.db import transaction

from accounts.models import User
from accounts.models.user_locks import require_active
from games.engine import codec
from games.engine.contract import Game, Orders
from games.matches import plans, recording
from games.matches.access import not_active
from games.matches.loading import own_seat
from games.matches.locking import lock
from games.models import DefaultOrders, Match
from webapi.routing.validation import read


def set_orders(*, match_id: UUID, user: User, given: object) -> Orders:
    """Replace a seat's orders. If they answer its present question, they are played at once."""
    with lock(match_id, by=user) as locked:
        seat = own_seat(match := locked.match, viewer=user)
        require_active(seat.user)
        orders = read(match.rules.orders_type, given)
        if match.is_over:
            raise not_active(match)
        seat.orders = codec.dump(orders)
        plans.let_orders_answer(seat)
        if match.status == Match.Status.ACTIVE:
            # The answer does not show the table, so the seat is notified like any other.
            recording.record_automatic(locked)
        return orders


@transaction.atomic
def set_defaults(*, user: User, game: Game[Any, Any], given: object) -> Orders:
    orders = read(game.orders_type, given)
    User.objects.lock_active(user.id)
    DefaultOrders.objects.update_or_create(
        user=user, game=game.slug, defaults={"orders": codec.dump(orders)}
    )
    return orders
