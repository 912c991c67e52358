"""Why a plan was dropped, in words for its own player, with names as they are now."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from msgspec import Struct

from games.engine import codec
from games.matches import game_language, plans
from games.matches.reading import schemas
from games.matches.reading.table_names import names_at
from games.models import Match, Seat
from games.rules import all_games


class DroppedPlan(Struct):
    """None of `turn` was legal at `version`. `reason` and `detail` are as for an illegal move."""

    version: int
    turn: list[schemas.Action]
    reason: str
    detail: str


def show(match: Match, seat: Seat, drop: plans.Drop) -> DroppedPlan:
    detail = why(drop, game=match.game, names=names_at(match, viewer=seat.user), you=seat.number)
    return DroppedPlan(drop.version, drop.turn, drop.reason, detail)


def why(drop: plans.Drop, *, game: str, names: Sequence[str], you: int) -> str:
    """Word the reason for a drop, in the active language."""
    if rules := all_games().get(game):
        with game_language.of(rules):
            # The turn may begin with actions for another question, which were not refused.
            for stored in drop.turn:
                action = codec.load_action(rules, stored, format=codec.FORMAT)
                if words := rules.tell_refusal(drop.reason, action, names, you):
                    return words
    return drop.detail or _("That move is not allowed now.")


def around_move(match: Match, seat: Seat, number: int) -> tuple[str, str]:
    """Give what the seat's own replay says of its drops, before this move and after it.

    One that came between two moves is told with the later, so that no replay changes once read.
    """
    history = plans.of(seat).history
    before = [drop for drop in history if drop.version == number - 1 and not drop.with_move]
    after = [drop for drop in history if drop.version == number and drop.with_move]
    return _tell(match, seat, before), _tell(match, seat, after)


def _tell(match: Match, seat: Seat, drops: list[plans.Drop]) -> str:
    reasons = dict.fromkeys(show(match, seat, drop).detail for drop in drops)
    return " ".join([_("Your plan was dropped."), *reasons]) if reasons else ""
