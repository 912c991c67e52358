"""Opens a new match, once for each `Idempotency-Key`."""

from datetime import timedelta
from secrets import token_bytes
from typing import Annotated, Any, Literal

import msgspec
from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from accounts.models import User
from games.engine import codec
from games.engine.chance import SEED_BYTES
from games.engine.contract import Game, Options
from games.lobby import invitations, join_codes, rated, seating
from games.matches.idempotency import Attempt
from games.matches.locking import lock_new
from games.matches.reading import schemas
from games.models import Match
from games.rules import all_games
from webapi.problems import Invalid
from webapi.routing.validation import read

DAY = 24 * 60 * 60
LOBBY_LIFE = timedelta(days=14)

Slug = Annotated[schemas.Slug, Meta(max_length=100)]
SeatCount = Annotated[int, Meta(examples=[2])]
Names = Annotated[
    list[Annotated[str, Meta(max_length=300)]],
    Meta(
        max_length=20, description="Usernames or ids. A seat is held for each.", examples=[["ben"]]
    ),
]


# Defaults are left out of the request's hash, so that a new field does not change it.
class ClockSettings(Struct, omit_defaults=True):
    """The server sets the least `turn_seconds`, which is usually 60."""

    turn_seconds: schemas.TurnSeconds = DAY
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
    options: schemas.Options = {}
    clock: ClockSettings = msgspec.field(default_factory=ClockSettings)
    visibility: Literal["private", "public"] = "private"
    seating: Literal["random", "joined"] = "random"
    bots: Annotated[int, Meta(ge=0, description="How many of the seats bots take.")] = 0
    invite: Names = []
    rated: Annotated[bool, Meta(description="It needs standard options, and no bot or child.")] = (
        False
    )


def create(
    *, host: User, form: NewMatch, key: str = "", guardian: User | None = None
) -> tuple[Match, bool]:
    """Give the match with the host seated, and whether this call made it.

    If a `guardian` opens it for their child, their other children need no invitation.
    """
    attempt, tries_left = Attempt(host, "create", key, form), 3
    while not (earlier := attempt.earlier_match()):
        try:
            with transaction.atomic():
                attempt.remember(match := open_lobby(host, form, guardian))
                return match, True
        except IntegrityError:
            # A twin of this request came first, or another has just taken the join code.
            if not (tries_left := tries_left - 1):
                raise
    return earlier, False


def open_lobby(host: User, form: NewMatch, guardian: User | None = None) -> Match:
    game = checked_game(form)
    people = invitations.find_people(form.invite, sender=host)
    if len(people) + form.bots >= form.seat_count:
        message = _("There are more invitations than free seats ({seats}).").format(
            seats=form.seat_count - form.bots - 1
        )
        raise Invalid.field("invite", "max_length", message)
    with lock_new(new_match(host, game, form)) as locked:
        siblings = [user for user in people if guardian and guardian.looks_after(user)]
        for user in (host, *siblings):
            seating.seat_person(locked, user, chose_table=True, asker=guardian)
        invitations.send(locked, people, sender=host, asker=guardian)
        seating.seat_bots(locked, form.bots)
    return locked.match


def new_match(
    host: User, game: Game[Any, Any], form: NewMatch, after: Match | None = None
) -> Match:
    """With no seat taken, and not stored yet."""
    now, options = timezone.now(), _options(game, form)
    match = Match(
        game=game.slug,
        rules_version=game.rules_version,
        options=codec.dump(game.options_type() if form.rated else options),
        rated=form.rated,
        seat_count=form.seat_count,
        seating=form.seating,
        visibility=form.visibility,
        join_code=join_codes.unused(),
        host=host,
        rematch_of=after,
        earlier_players=[str(user.id) for user in after.people] if after else None,
        **form.clock.columns(),
        due_at=now + LOBBY_LIFE,
        seed=token_bytes(SEED_BYTES),
        created_at=now,
        updated_at=now,
    )
    if form.rated:
        rated.require_standard(match, game, options)
    return match


def checked_game(form: NewMatch) -> Game[Any, Any]:
    if (slug := form.game.strip().lower()) not in (offered := settings.TURNPOST_GAMES):
        raise Invalid.field("game", "invalid_choice", f"Expected one of: {', '.join(offered)}.")
    game = all_games()[slug]
    if not game.min_seats <= form.seat_count <= game.max_seats:
        code = "min_value" if form.seat_count < game.min_seats else "max_value"
        message = _("{game} is for {least} to {most} seats.").format(
            game=_(game.name), least=game.min_seats, most=game.max_seats
        )
        raise Invalid.field("seat_count", code, message)
    if form.bots >= form.seat_count:
        raise Invalid.field(
            "bots", "max_value", _("One seat is yours, and bots can take the rest.")
        )
    if form.clock.turn_seconds < (least := settings.TURNPOST_MIN_TURN_SECONDS):
        raise Invalid.field(
            "clock.turn_seconds",
            "min_value",
            _("A turn has at least {seconds} s.").format(seconds=least),
        )
    return game


def _options(game: Game[Any, Any], form: NewMatch) -> Options:
    options: Options = read(game.options_type, form.options, at="options")
    if options.first_seat >= form.seat_count:
        message = _("The seats are numbered from 0 to {last}.").format(last=form.seat_count - 1)
        raise Invalid.field("options.first_seat", "max_value", message)
    return options
