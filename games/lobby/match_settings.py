"""What can be chosen for a new match, and the checks on it."""

from typing import Annotated, Any, Literal

import msgspec
from django.conf import settings
from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from games.engine.contract import Game, Options
from games.matches.reading import schemas
from games.rules import all_games
from webapi.problems import Invalid
from webapi.routing.validation import read

DAY = 24 * 60 * 60


# Defaults are left out of the request's hash, so that a new field does not change it.
class ClockSettings(Struct, omit_defaults=True):
    """The server sets the least `turn_seconds`, which is usually 60."""

    turn_seconds: schemas.TurnSeconds = DAY
    on_timeout: Literal["skip", "forfeit", "bot"] = "skip"
    max_timeouts: Annotated[int, Meta(ge=1, le=10)] = 3
    vacation: bool = True
    bank_seconds: Annotated[
        int, Meta(ge=0, le=30 * DAY, description="Each seat's reserve for the whole match.")
    ] = 0

    def columns(self) -> dict[str, Any]:
        named = msgspec.structs.asdict(self)
        return {"allows_vacation": named.pop("vacation"), **named}


class MatchSettings(Struct, omit_defaults=True):
    game: str
    seat_count: int
    options: Any = {}
    clock: ClockSettings = msgspec.field(default_factory=ClockSettings)
    visibility: str = "private"
    seating: str = "random"
    bots: int = 0
    rated: bool = False
    bot_level: schemas.BotLevel = "normal"
    chosen_seed: bytes | None = None

    def checked_game(self, *, seats_field: str = "seat_count") -> Game[Any, Any]:
        """Return the game, or refuse a game, seat count or clock that is not on offer."""
        if (slug := self.game.strip().lower()) not in (offered := settings.TURNPOST_GAMES):
            raise Invalid.field("game", "invalid_choice", f"Expected one of: {', '.join(offered)}.")
        game = all_games()[slug]
        if not game.min_seats <= self.seat_count <= game.max_seats:
            code = "min_value" if self.seat_count < game.min_seats else "max_value"
            message = _("{game} is for {least} to {most} seats.").format(
                game=_(game.name), least=game.min_seats, most=game.max_seats
            )
            raise Invalid.field(seats_field, code, message)
        if self.bots >= self.seat_count:
            raise Invalid.field(
                "bots", "max_value", _("One seat is yours, and bots can take the rest.")
            )
        if self.clock.turn_seconds < (least := settings.TURNPOST_MIN_TURN_SECONDS):
            raise Invalid.field(
                "clock.turn_seconds",
                "min_value",
                _("A turn has at least {seconds} s.").format(seconds=least),
            )
        return game

    def checked_options(self, game: Game[Any, Any]) -> Options:
        options: Options = read(game.options_type, self.options, at="options")
        if options.first_seat >= self.seat_count:
            message = _("The seats are numbered from 0 to {last}.").format(last=self.seat_count - 1)
            raise Invalid.field("options.first_seat", "max_value", message)
        return options
