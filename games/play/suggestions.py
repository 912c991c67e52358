"""What the normal bot would play in a player's place."""

import random

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from msgspec import Struct

from accounts.devices.callers import Caller
from games.engine import automation
from games.matches import loading
from games.matches.inputs import MatchId
from games.matches.problems import MatchNotActive, NotYourTurn
from games.matches.reading import schemas
from games.play import moves
from webapi.problems import Forbidden
from webapi.routing.routes import operation


class Suggestion(Struct):
    """`action` is one of your `legal_actions`."""

    action: schemas.Action


@operation("Get a suggestion for your move", errors=[Forbidden, MatchNotActive, NotYourTurn])
def get_suggestion(user: Caller, match_id: MatchId) -> Suggestion:
    """It is the normal bot's choice, from what you can see. A rated match refuses it."""
    match = loading.visible_match(match_id, viewer=user)
    seat = loading.own_seat(match, viewer=user)
    if match.rated:
        raise Forbidden(_("A rated match has no suggestions."))
    if refusal := moves.why_not(match, seat, match.version):
        raise refusal
    # Ties fall the same way each time that one question is asked about. The server's key decides
    # them, so that an opponent cannot foresee the answer, and the seed has no part in it.
    question = f"{match.id}:{seat.number}:{seat.since}"
    luck = random.Random(salted_hmac("suggestion", question, algorithm="sha256").digest())
    return Suggestion(automation.by_bot(match.rules, match.state, seat.number, luck.choice))
