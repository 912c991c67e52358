from uuid import UUID

from msgspec import Struct

from accounts.models import Device, User
from games.leagues import admin, api, entering, limits, notices, running
from games.models import Entry, League
from turnpost.subjects import Subject, Sweep
from webapi.routing.routes import route
from webapi.routing.schemas import Time

LEAGUE = "api/v1/leagues/<league>"


class ExportedEntry(Struct):
    league: UUID
    created_at: Time
    group: int | None
    left_at: Time | None


class Export(Struct):
    league_entries: list[ExportedEntry]


def export(user: User, asking: Device) -> Export:
    entries = user.league_entries.order_by("id")
    return Export([ExportedEntry(e.league_id, e.created_at, e.group, e.left_at) for e in entries])


def erase(user: User) -> None:
    user.league_entries.filter(group=None).delete()


SUBJECT = Subject(
    routes=[
        route("api/v1/leagues", post=api.create_league),
        route("api/v1/clubs/<club>/leagues", get=api.list_leagues),
        route(LEAGUE, get=api.get_league),
        route(f"{LEAGUE}/entry", post=api.enter_league, delete=api.withdraw_from_league),
        route(f"{LEAGUE}/start", post=api.start_league),
        route(f"{LEAGUE}/cancel", post=api.cancel_league),
        route(f"{LEAGUE}/matches", get=api.list_league_matches),
    ],
    limits=[limits.NEW_LEAGUES, limits.LEAGUES],
    notices=[notices.LeagueOpened, notices.LeagueStarted, notices.LeagueEnded],
    admin={League: admin.LeagueAdmin},
    sweeps=[Sweep("leagues", running.sweep, running.process)],
    review=entering.review,
    export=export,
    erase=erase,
    not_erased={Entry: "One that has a group stays with no name, since its results stand."},
)
