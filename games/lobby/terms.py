"""The terms of a match: all that a stranger agrees to by sitting down."""

from typing import Any

import msgspec
from django.db.models import Exists, OuterRef, Q, QuerySet

from games.engine.contract import Options
from games.lobby import offers
from games.lobby.match_settings import ClockSettings
from games.models import Match, Seat

COLUMNS = (
    "game",
    "seat_count",
    "rated",
    "seating",
    *ClockSettings().columns(),
)
"""The terms besides `options`, which are compared by what they mean."""


def lobbies_like(match: Match) -> QuerySet[Match]:
    """Find the public lobbies that have this match's terms, and no bot. It need not be saved."""
    alike = offers.public_lobbies().filter(**{name: getattr(match, name) for name in COLUMNS})
    wanted, same_options = _settled(match, match.options), Q(id__in=[])
    for options in alike.values_list("options", flat=True).distinct():
        if _settled(match, options) == wanted:
            same_options |= Q(options=options)
    bots = Seat.objects.filter(match=OuterRef("id"), user__is_bot=True)
    return alike.filter(same_options, ~Exists(bots))


def _settled(match: Match, stored: dict[str, Any]) -> Options | None:
    """Give options as a full table would play them, or None if the game no longer reads them."""
    game = match.rules
    try:
        options = msgspec.convert(stored, game.options_type)
    except msgspec.ValidationError:
        return None
    settled: Options = game.settle(options, match.seat_count)
    return settled
