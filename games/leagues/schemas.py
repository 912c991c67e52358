"""What people are shown of a league."""

from typing import Annotated, Any
from uuid import UUID

import msgspec
from msgspec import Meta, Struct

from accounts.models import User
from games import models
from games.leagues import notices, standings, terms
from games.leagues.access import Sight
from games.matches.reading.schemas import Clock, Options, Player, Slug, one_of
from webapi.routing.schemas import Time


class LeagueStanding(Struct):
    """A win gives 2 points and a tie 1. Somebody who has `left` forfeited the rest."""

    player: Player
    group: Annotated[int, Meta(examples=[1])]
    place: Annotated[int, Meta(description="In the group. It can be shared.", examples=[1])]
    points: int
    played: int
    won: int
    tied: int
    lost: int
    left: bool

    @classmethod
    def of(cls, row: standings.Row, *, viewer: User) -> "LeagueStanding":
        entry = row.entry
        assert entry.group
        return cls(
            player=Player.of(entry.user, viewer=viewer),
            group=entry.group,
            place=row.place,
            points=row.points,
            played=row.played,
            won=row.count(standings.WIN),
            tied=row.count(standings.TIE),
            lost=row.count(standings.LOSS),
            left=entry.left_at is not None,
        )


class LeagueSummary(Struct):
    """`warning` says, in your language, if matches are unlikely to finish by `ends_at`."""

    id: UUID
    club: UUID
    game: Slug
    status: Annotated[str, one_of(models.League.Status)]
    options: Options
    clock: Clock
    created_at: Time
    started_at: Time | None
    ends_at: Time
    ended_at: Time | None
    warning: Annotated[str | None, Meta(examples=[None])]

    @classmethod
    def of(cls, league: models.League) -> "LeagueSummary":
        return LeagueSummary(**_fields(league))


class League(LeagueSummary):
    """`starting` is true from the start until every match is dealt.

    `standings` are by group and place, and leave out any of the `entrants` with nobody to play.
    Children are listed only for each other, their guardians and the club's leaders.
    """

    starting: bool
    entrants: list[Player]
    standings: list[LeagueStanding]

    @classmethod
    def seen(cls, sight: Sight, *, viewer: User) -> "League":
        league = sight.league
        entries = [e for e in standings.entries(league) if sight.sees_children or not e.is_child]
        waiting = league.pairings.filter(models.Pairing.WAITS)
        return cls(
            **_fields(league),
            starting=league.status == league.Status.ACTIVE
            and (not league.drawn_at or waiting.exists()),
            entrants=[Player.of(e.user, viewer=viewer) for e in entries if not e.left_at],
            standings=[
                LeagueStanding.of(row, viewer=viewer) for row in standings.of(league, entries)
            ],
        )


def _fields(league: models.League) -> dict[str, Any]:
    length = None if league.is_over else terms.overrun(league)
    return {
        "id": league.id,
        "club": league.club_id,
        "game": league.game,
        "status": league.status,
        "options": dict(sorted(league.options.items())),
        "clock": msgspec.convert(league.clock, Clock),
        "created_at": league.created_at,
        "started_at": league.started_at,
        "ends_at": league.ends_at,
        "ended_at": league.ended_at,
        "warning": notices.clock_warning(length) if length else None,
    }
