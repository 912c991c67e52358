"""What a leader does: open a league, start it, or cancel it. `running` does what follows."""

from datetime import timedelta
from typing import Annotated
from uuid import UUID

import msgspec
from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from accounts.models import User
from games.clubs import access as clubs
from games.engine import codec
from games.leagues import access, limits, notices, terms, webhooks
from games.lobby.creation import Slug
from games.lobby.match_settings import ClockSettings, MatchSettings
from games.matches.idempotency import id_for_key, require_same
from games.matches.problems import TooFewPlayers
from games.matches.reading import schemas
from games.models import GameUnavailable, League
from games.models.leagues import LIVE_LEAGUE
from webapi.problems import Invalid
from webapi.routing.schemas import Time

LONGEST = timedelta(days=366)


class NewLeague(Struct):
    """Its matches have two seats, and no vacations whatever the `clock` says."""

    club: UUID
    game: Slug
    ends_at: Annotated[Time, Meta(description="At most a year away.")]
    options: schemas.Options = {}
    clock: ClockSettings = msgspec.field(default_factory=ClockSettings)


@transaction.atomic
def create(*, leader: User, form: NewLeague, key: str = "") -> tuple[League, bool]:
    """Open a league for entries. Return it, and whether it is new."""
    club = clubs.lock_as_leader(leader, form.club).club
    league = _checked(form, id=id_for_key(leader, "league", key))
    if earlier := League.objects.filter(id=league.id).first():
        asked = ("club_id", "game", "options", "clock", "ends_at")
        require_same(*([getattr(each, name) for name in asked] for each in (earlier, league)))
        return earlier, False
    if not league.created_at < league.ends_at <= league.created_at + LONGEST:
        message = _("The end date must be in the future, and at most a year away.")
        raise Invalid.field("ends_at", "invalid", message)
    limits.LEAGUES.require_room(held=club.leagues.filter(LIVE_LEAGUE).count())
    limits.NEW_LEAGUES.take(by=club.id)
    league.save(force_insert=True)
    notices.opened(league, by=leader)
    return league, True


@transaction.atomic
def start(league_id: UUID, *, by: User) -> League:
    """Close the entries, and leave the rest to the scheduler. It can be sent twice."""
    league = access.lock_as_leader(by, league_id)
    if league.status == League.Status.OPEN and league.ends_at <= timezone.now():
        raise access.LeagueNotOpen(_("The league's end date has passed."))
    if not league.started_at:
        access.require_open(league)
        if league.game not in settings.TURNPOST_GAMES:
            raise GameUnavailable
        if not league.entries.filter(left_at=None).exists():
            raise TooFewPlayers(_("Nobody has entered the league yet."))
        league.status, league.started_at = League.Status.ACTIVE, timezone.now()
        _hand_over(league)
    return league


@transaction.atomic
def cancel_as_leader(league_id: UUID, *, by: User) -> League:
    if (league := access.lock_as_leader(by, league_id)).status != League.Status.CANCELLED:
        cancel(league)
    return league


def cancel(league: League) -> None:
    """Cancel a locked league. The scheduler calls off its matches, and tells its entrants."""
    if league.is_over:
        raise access.LeagueNotOpen(_("The league is over."))
    end(league, League.Status.CANCELLED)


def end(league: League, status: League.Status) -> None:
    league.status, league.ended_at = status, timezone.now()
    _hand_over(league)
    if league.drawn_at:
        webhooks.ended(league)


def _hand_over(league: League) -> None:
    league.is_due = True
    league.save(update_fields=["status", "started_at", "ended_at", "is_due"])
    notices.withdraw_opened(league)


def _checked(form: NewLeague, *, id: UUID) -> League:
    clock = msgspec.structs.replace(form.clock, vacation=False)
    asked = MatchSettings(form.game, terms.SEATS, form.options, clock)
    game = asked.checked_game(seats_field="game")
    options = msgspec.structs.replace(asked.checked_options(game), first_seat=0)
    return League(
        id=id,
        club_id=form.club,
        game=game.slug,
        options=codec.dump(game.settle(options, terms.SEATS)),
        clock=msgspec.structs.asdict(clock),
        created_at=timezone.now(),
        ends_at=form.ends_at,
    )
