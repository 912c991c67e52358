from drf_spectacular.utils import OpenApiExample

from accounts.devices.callers import Caller
from games.lobby import creation
from games.lobby.rematch import ask as ask_for_rematch
from games.matches.inputs import IdempotencyKey, MatchId
from games.matches.problems import IdempotencyKeyReused, MatchNotOpen, MatchNotOver, TooFewPlayers
from games.matches.reading.schemas import Match
from games.matches.reading.showing import show_match
from games.rules import all_games
from webapi.problems import Forbidden, QuotaExceeded
from webapi.routing.answers import Created
from webapi.routing.inputs import Body
from webapi.routing.routes import operation


@operation(
    "Open a match, as its host",
    errors=[Forbidden, QuotaExceeded, IdempotencyKeyReused],
    examples=[
        OpenApiExample(game.name, {"game": slug, "seat_count": game.min_seats}, request_only=True)
        for slug, game in all_games().items()
    ],
    compress=True,
)
def create_match(
    user: Caller, body: Body[creation.NewMatch], key: IdempotencyKey
) -> Created[Match] | Match:
    """The same `Idempotency-Key` again gives the same match, with 200."""
    match, created = creation.create(host=user, form=body, key=key)
    shown = show_match(match, viewer=user)
    return Created(shown) if created else shown


@operation(
    "Play again, with the next player going first",
    errors=[Forbidden, MatchNotOpen, QuotaExceeded, MatchNotOver, TooFewPlayers],
    compress=True,
)
def rematch(user: Caller, match_id: MatchId) -> Created[Match] | Match:
    """The first to ask opens it (201), and the others are invited. Asking too (200) accepts."""
    match, created = ask_for_rematch(match_id=match_id, user=user)
    shown = show_match(match, viewer=user)
    return Created(shown) if created else shown
