"""A studio's request for a match between players whom it chose."""

import re
from typing import Annotated
from uuid import UUID

import msgspec
from msgspec import Meta, Struct

from accounts.models import User
from games.engine.chance import SEED_BYTES
from games.lobby import starting
from games.lobby.creation import Slug
from games.lobby.match_settings import ClockSettings, MatchSettings
from games.matches.idempotency import Attempt
from games.matches.reading import schemas
from games.models import Match
from webapi.problems import Invalid


class NewServerMatch(Struct, omit_defaults=True):
    """`players` take the seats in their order, and then the bots. A rated match draws its seats."""

    game: Slug
    players: Annotated[list[UUID], Meta(min_length=1, max_length=100)]
    bots: Annotated[int, Meta(ge=0)] = 0
    options: schemas.Options = {}
    clock: ClockSettings = msgspec.field(default_factory=ClockSettings)
    seed: Annotated[str | None, Meta(description="64 hex digits. It fixes every shuffle.")] = None
    rated: Annotated[
        bool, Meta(description="It needs standard options, and no bot, child or `seed`.")
    ] = False
    bot_level: schemas.BotLevel = "normal"


def start(form: NewServerMatch, *, key: str) -> Match:
    # The key is not one server key's own, so a retry still holds after a change of keys.
    attempt = Attempt(None, Match.Source.SERVER, key, form)
    if earlier := attempt.earlier_match():
        return earlier
    settings = MatchSettings(
        game=form.game,
        seat_count=len(form.players) + form.bots,
        options=form.options,
        clock=form.clock,
        seating=Match.Seating.RANDOM if form.rated else Match.Seating.JOINED,
        bots=form.bots,
        rated=form.rated,
        bot_level=form.bot_level,
        chosen_seed=None if form.seed is None else _seed(form.seed),
    )
    settings.checked_game(seats_field="players")
    players = _people(form.players)
    return starting.start(players, settings, source=Match.Source.SERVER, key=attempt)[0]


def _seed(text: str) -> bytes:
    digits = text.strip().lower().removeprefix("0x")
    if len(digits) != 2 * SEED_BYTES or not re.fullmatch("[0-9a-f]+", digits):
        raise Invalid.field("seed", "invalid", f"Expected {2 * SEED_BYTES} hex digits.")
    return bytes.fromhex(digits)


def _people(ids: list[UUID]) -> list[User]:
    found = User.objects.filter(is_bot=False, erased_at=None).in_bulk(ids)
    for seat, id in enumerate(ids):
        if id not in found:
            raise Invalid.field(f"players.{seat}", "unknown", "No player has this id.")
    return [found[id] for id in ids]
