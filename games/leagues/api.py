from typing import Annotated, TypeAlias
from uuid import UUID

from django.db.models import Exists, OuterRef
from msgspec import Meta, Struct
from rest_framework.request import Request

from accounts.devices.callers import Caller
from accounts.models import User
from games.clubs import access as clubs
from games.clubs.api.clubs import ClubId
from games.leagues import access, entering, leading, running
from games.leagues.access import LeagueNotOpen
from games.leagues.schemas import League, LeagueSummary
from games.matches import loading
from games.matches.problems import TooFewPlayers
from games.matches.reading import showing
from games.matches.reading.schemas import MatchPage
from games.models import GameUnavailable, Pairing
from webapi.http.lanes import LONG_CHANGES
from webapi.problems import Forbidden, IdempotencyKeyReused, NotFound, QuotaExceeded
from webapi.routing.answers import Accepted, Created
from webapi.routing.inputs import Body, IdempotencyKey, OptionalBody, Query, path_id
from webapi.routing.paging import CursorQuery, Next, newest_first, next_url
from webapi.routing.routes import operation

LeagueId: TypeAlias = Annotated[UUID, path_id("league", of="league")]


class Entrant(Struct):
    child: Annotated[UUID | None, Meta(description="To act for your child instead.")] = None


class LeaguePage(Struct):
    results: list[LeagueSummary]
    next: Next


@operation(
    "Open a league in a club that you lead",
    errors=[Forbidden, NotFound, QuotaExceeded, IdempotencyKeyReused],
)
def create_league(
    user: Caller, body: Body[leading.NewLeague], key: IdempotencyKey
) -> Created[League] | League:
    league, is_new = leading.create(leader=user, form=body, key=key)
    shown = _show(league.id, viewer=user)
    return Created(shown) if is_new else shown


@operation("List a club's leagues, newest first", compress=True)
def list_leagues(
    request: Request, user: Caller, club_id: ClubId, query: Query[CursorQuery]
) -> LeaguePage:
    rows = clubs.part_in(club_id, viewer=user).club.leagues.all()
    found, more = newest_first(rows, limit=query.limit, cursor=query.cursor)
    return LeaguePage([LeagueSummary.of(each) for each in found], next_url(request, "cursor", more))


@operation("Get a league, with its standings", compress=True)
def get_league(user: Caller, league_id: LeagueId) -> League:
    return _show(league_id, viewer=user)


@operation(
    "Enter a league, or enter your child",
    errors=[Forbidden, LeagueNotOpen, QuotaExceeded],
    compress=True,
)
def enter_league(
    user: Caller, league_id: LeagueId, body: OptionalBody[Entrant]
) -> Created[League] | League:
    is_new = entering.enter(league_id, by=user, child_id=body.child)
    shown = _show(league_id, viewer=user)
    return Created(shown) if is_new else shown


@operation("Withdraw, or withdraw your child", errors=[Forbidden, LeagueNotOpen])
def withdraw_from_league(user: Caller, league_id: LeagueId, body: OptionalBody[Entrant]) -> None:
    """After the start, this forfeits the matches that are left. Played results stand."""
    entering.withdraw(league_id, by=user, child_id=body.child)


@operation(
    "Start a league",
    errors=[Forbidden, LeagueNotOpen, TooFewPlayers, GameUnavailable],
    lane=LONG_CHANGES,
    compress=True,
)
def start_league(user: Caller, league_id: LeagueId) -> Accepted[League]:
    """Its matches are dealt in the background, while `starting` is true. It can be sent twice."""
    running.hurry(leading.start(league_id, by=user))
    return Accepted(_show(league_id, viewer=user))


@operation("Cancel a league", errors=[Forbidden, LeagueNotOpen], lane=LONG_CHANGES, compress=True)
def cancel_league(user: Caller, league_id: LeagueId) -> League:
    """The matches that are left are called off, and the entrants are told."""
    running.hurry(leading.cancel_as_leader(league_id, by=user))
    return _show(league_id, viewer=user)


@operation("List a league's matches, newest first", compress=True)
def list_league_matches(
    request: Request, user: Caller, league_id: LeagueId, query: Query[CursorQuery]
) -> MatchPage:
    """Only a match's players and their guardians can open it."""
    league, sees_children = access.visible(league_id, viewer=user)
    rows = league.matches.only("created_at", "league")
    if not sees_children:
        of_children = Pairing.objects.filter(match=OuterRef("id"), first__is_child=True)
        rows = rows.exclude(Exists(of_children))
    found, more = newest_first(rows, limit=query.limit, cursor=query.cursor)
    page = showing.summarize(loading.listed([match.id for match in found]), viewer=user)
    return MatchPage(page, next_url(request, "cursor", more))


def _show(league_id: UUID, *, viewer: User) -> League:
    return League.seen(access.visible(league_id, viewer=viewer), viewer=viewer)
