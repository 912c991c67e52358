"""A player's request for a new match: its form, and the lobby that it opens."""

from typing import Annotated, Literal

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from accounts.models import User
from games.lobby import invitations
from games.lobby.match_settings import ClockSettings, MatchSettings
from games.lobby.starting import Lobby, start
from games.matches.idempotency import Attempt
from games.matches.reading import schemas
from games.models import Match
from webapi.problems import Invalid

Slug = Annotated[schemas.Slug, Meta(max_length=100)]
SeatCount = Annotated[int, Meta(examples=[2])]
Rated = Annotated[bool, Meta(description="It needs standard options, and no bot or child.")]
Names = Annotated[
    list[Annotated[str, Meta(max_length=300)]],
    Meta(
        max_length=20, description="Usernames or ids. A seat is held for each.", examples=[["ben"]]
    ),
]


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
    rated: Rated = False
    bot_level: schemas.BotLevel = "normal"


@transaction.atomic
def create(
    *, host: User, form: NewMatch, key: str = "", guardian: User | None = None
) -> tuple[Match, bool]:
    """Open a lobby with the host seated. Return it, and whether it is new.

    If a `guardian` opens it for their child, their other children need no invitation.
    """
    attempt = Attempt(host, "create", key, form)
    if earlier := attempt.earlier_match():  # First, since an invited name may have changed.
        return earlier, False
    settings = msgspec.convert(form, MatchSettings, from_attributes=True)
    settings.checked_game()
    people = invitations.find_people(form.invite, sender=host)
    if len(people) + form.bots >= form.seat_count:
        message = _("There are more invitations than free seats ({seats}).").format(
            seats=form.seat_count - form.bots - 1
        )
        raise Invalid.field("invite", "max_length", message)
    siblings = [user for user in people if guardian and guardian.looks_after(user)]
    lobby = Lobby(invited=people, guardian=guardian)
    return start([host, *siblings], settings, source=Match.Source.PLAYER, key=attempt, lobby=lobby)
