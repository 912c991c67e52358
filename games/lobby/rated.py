"""What a rated match must be like, for its result to say something about skill."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.contract import Game, Options
from games.models import Match
from webapi.problems import Invalid


def require_standard(match: Match, game: Game[Any, Any], options: Options) -> None:
    usual = game.settle(game.options_type(), match.seat_count)
    if game.settle(options, match.seat_count) != usual:
        raise Invalid.field("options", "invalid", _("A rated match has the standard options."))
    if match.seed_is_chosen:
        raise Invalid.field("seed", "invalid", "A match with a chosen seed is never rated.")
    if match.seating != Match.Seating.RANDOM:
        raise Invalid.field("seating", "invalid", _("A rated match is seated at random."))
    if match.on_timeout == Match.OnTimeout.BOT:
        raise no_bots("clock.on_timeout")
    require_no_child(match, [match.host], field="rated")


def no_bots(field: str) -> Invalid:
    return Invalid.field(field, "invalid", _("No bot plays in a rated match."))


def require_no_child(match: Match, people: Iterable[User], *, field: str) -> None:
    if match.rated and any(user.is_child for user in people):
        raise Invalid.field(field, "invalid", _("No child plays in a rated match."))
