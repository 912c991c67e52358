"""Who may see a league, and its lock."""

from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from accounts.models import User
from games.clubs import access as clubs
from games.models import League
from webapi.problems import NotFound, Problem


class NoSuchLeague(NotFound):
    def __init__(self) -> None:
        super().__init__(_("There is no such league, or you are not in its club."))


class LeagueNotOpen(Problem):
    """The league has started."""

    status, code = 409, "league_not_open"


class Sight(NamedTuple):
    """A league, and how much of it a viewer is shown."""

    league: League
    sees_children: bool


def visible(league_id: UUID, *, viewer: User) -> Sight:
    """Find a league for somebody with a part in its club, or who played in it to the end."""
    if league := League.objects.filter(id=league_id).first():
        for part in clubs.parts(viewer, club=league.club_id):
            return Sight(league, part.sees_children)
        theirs = league.entries.filter(left_at=None, user__in=viewer.self_and_children())
        if league.is_over and (entries := list(theirs)):
            return Sight(league, any(entry.is_child for entry in entries))
    raise NoSuchLeague


def lock(league_id: UUID) -> League:
    """Lock a league, before any match or user."""
    if league := League.objects.select_for_update(no_key=True).filter(id=league_id).first():
        return league
    raise NoSuchLeague


def lock_as_leader(leader: User, league_id: UUID) -> League:
    visible(league_id, viewer=leader)
    league = lock(league_id)
    clubs.led_by(User.objects.lock_active(leader.id), league.club_id)
    return league


def require_open(league: League) -> None:
    if league.is_over:
        raise LeagueNotOpen(_("The league is over."))
    if league.status == League.Status.ACTIVE:
        raise LeagueNotOpen(_("The league has started."))
