"""How many moves and timeouts there have ever been, whichever process made them."""

from datetime import datetime, timedelta

from django.db import transaction

from games.models import Tally
from games.scheduler.health import count_moves_and_timeouts

SETTLED_AFTER = timedelta(minutes=5)
"""The age at which a move has long been committed, and can be counted once and for all."""


@transaction.atomic
def moves_and_timeouts(now: datetime) -> tuple[int, int]:
    tally, _ = Tally.objects.select_for_update().get_or_create(id=1)
    if (settled := now - SETTLED_AFTER) > tally.until:
        moves, timeouts = count_moves_and_timeouts(at__gt=tally.until, at__lte=settled)
        tally.moves, tally.timeouts = tally.moves + moves, tally.timeouts + timeouts
        tally.until = settled
        tally.save()
    moves, timeouts = count_moves_and_timeouts(at__gt=tally.until)
    return tally.moves + moves, tally.timeouts + timeouts
