"""Opens a new match, once for each `Idempotency-Key`."""

import hashlib
from datetime import datetime, timedelta
from secrets import token_bytes
from typing import Annotated, Any, Literal

import msgspec
from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone
from msgspec import Meta, Struct

from accounts.models import User
from games.engine import codec
from games.engine.chance import SEED_BYTES
from games.engine.contract import Game, Options
from games.models import IdempotencyKey, Match, QuickTicket
from games.rules import all_games
from games.selectors import shapes
from games.selectors.loading import with_rosters
from games.services import invitations, join_codes, seating
from games.services.refusals import IdempotencyKeyReused
from webapi.problems import Invalid
from webapi.validation import read

DAY = 24 * 60 * 60
LOBBY_LIFE = timedelta(days=14)

TurnSeconds = Annotated[int, Meta(ge=1, le=30 * DAY)]
Slug = Annotated[shapes.Slug, Meta(max_length=100)]
SeatCount = Annotated[int, Meta(examples=[2])]
Names = Annotated[
    list[Annotated[str, Meta(max_length=300)]],
    Meta(max_length=20, description="Usernames. A seat is held for each.", examples=[["ben"]]),
]


# Defaults are left out of the request's hash, so that a new field does not change it.
class ClockSettings(Struct, omit_defaults=True):
    """The server sets the least `turn_seconds`, which is usually 60."""

    turn_seconds: TurnSeconds = DAY
    on_timeout: Literal["skip", "forfeit", "bot"] = "skip"
    max_timeouts: Annotated[int, Meta(ge=1, le=10)] = 3
    vacation: bool = True

    def columns(self) -> dict[str, Any]:
        named = msgspec.structs.asdict(self)
        return {"allows_vacation": named.pop("vacation"), **named}


class NewMatch(Struct, omit_defaults=True):
    """`/games` gives each game's slug, seat counts and options."""

    game: Slug
    seat_count: SeatCount
    options: shapes.Options = {}
    clock: ClockSettings = msgspec.field(default_factory=ClockSettings)
    visibility: Literal["private", "public"] = "private"
    seating: Literal["random", "joined"] = "random"
    bots: Annotated[int, Meta(ge=0, description="How many of the seats bots take.")] = 0
    invite: Names = []


def create(*, host: User, form: NewMatch, key: str = "") -> tuple[Match, bool]:
    """The match with the host seated, and whether this call made it."""
    used = IdempotencyKey.objects.filter(user=host, key=key)
    tries_left = 3
    while not (earlier := made_with(used.first() if key else None, form)):
        try:
            with transaction.atomic():
                match = open_lobby(host, form)
                if key:
                    used.create(match=match, user=host, key=key, request_hash=hash_of(form))
                return match, True
        except IntegrityError:
            # A twin of this request came first, or another has just taken the join code.
            if not (tries_left := tries_left - 1):
                raise
    return earlier, False


def hash_of(form: Struct) -> str:
    return hashlib.sha256(msgspec.json.encode(form, order="sorted")).hexdigest()


def made_with(used: IdempotencyKey | QuickTicket | None, form: Struct) -> Match | None:
    if used is None:
        return None
    if used.request_hash != hash_of(form):
        raise IdempotencyKeyReused("You have used this Idempotency-Key with another body.")
    return with_rosters(Match.objects.filter(id=used.match_id))[0]


def open_lobby(host: User, form: NewMatch) -> Match:
    game, now = checked_game(form), timezone.now()
    people = invitations.find_people(form.invite, sender=host)
    if len(people) + form.bots >= form.seat_count:
        message = f"Beside you and the bots, the match seats {form.seat_count - form.bots - 1}."
        raise Invalid.field("invite", "max_length", message)
    match = empty_lobby(host, game, form, now=now)
    seating.seat_person(match, host, now=now)
    invitations.send(match, people, sender=host, now=now)
    seating.seat_bots(match, form.bots, now=now)
    return match


def empty_lobby(
    host: User, game: Game[Any, Any], form: NewMatch, *, now: datetime, after: Match | None = None
) -> Match:
    match = Match.objects.create(
        game=game.slug,
        rules_version=game.rules_version,
        options=codec.dump(_options(game, form)),
        seat_count=form.seat_count,
        seating=form.seating,
        visibility=form.visibility,
        join_code=join_codes.unused(),
        host=host,
        rematch_of=after,
        **form.clock.columns(),
        due_at=now + LOBBY_LIFE,
        seed=token_bytes(SEED_BYTES),
        created_at=now,
        updated_at=now,
    )
    match.roster, match.invited = [], []
    return match


def checked_game(form: NewMatch) -> Game[Any, Any]:
    game = all_games().get(form.game.strip().lower())
    if game is None:
        raise Invalid.field("game", "invalid_choice", f"Expected one of: {', '.join(all_games())}.")
    if not game.min_seats <= form.seat_count <= game.max_seats:
        code = "min_value" if form.seat_count < game.min_seats else "max_value"
        message = f"{game.name} is for {game.min_seats} to {game.max_seats} seats."
        raise Invalid.field("seat_count", code, message)
    if form.bots >= form.seat_count:
        raise Invalid.field("bots", "max_value", "One seat is yours, and bots can take the rest.")
    if form.clock.turn_seconds < (least := settings.TURNPOST_MIN_TURN_SECONDS):
        raise Invalid.field("clock.turn_seconds", "min_value", f"A turn has at least {least} s.")
    return game


def _options(game: Game[Any, Any], form: NewMatch) -> Options:
    options: Options = read(game.options_type, form.options, at="options")
    if options.first_seat >= form.seat_count:
        message = f"The seats are numbered from 0 to {form.seat_count - 1}."
        raise Invalid.field("options.first_seat", "max_value", message)
    return options
