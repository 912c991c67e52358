"""The demo's club: a class with children of two families, and its league."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.utils import timezone

from accounts.families import children
from accounts.models import Club, Membership, User
from games.clubs import clubmates, joining, leading
from games.engine import codec
from games.engine.contract import Game
from games.leagues import entering, running
from games.leagues import leading as leagues
from games.leagues.terms import SEATS
from games.lobby.match_settings import ClockSettings
from games.models import League

NAME = "Class 3B"
NICKNAMES = (("Mia", "Leo"), ("Ivy", "Sam"))
TURN, SEASON = timedelta(days=3), timedelta(days=90)


def found(leader: User, guardians: Sequence[User]) -> Club:
    """Make the club, and admit each guardian's children, who know each other by nickname."""
    club, _ = leading.create(founder=leader, name=NAME)
    pupils = {
        _child(guardian, nickname): guardian
        for guardian, nicknames in zip(guardians, NICKNAMES, strict=True)
        for nickname in nicknames
    }
    for child, guardian in pupils.items():
        joining.ask(code=str(club.code), by=guardian, child_id=child.id, club_name=None)
        joining.admit(club.id, child.id, by=leader)
    names = {child.id: child.nickname for child in pupils}
    for child, guardian in pupils.items():
        clubmates.approve_names(child, club.id, names, by=guardian)
    return club


def has_one(leader: User) -> bool:
    return Membership.objects.admitted().filter(user=leader).exclude(leads_since=None).exists()


def start_league(club: Club, game: Game[Any, Any]) -> League:
    """Enter every child in a league of the game's quickest preset, and deal its matches."""
    [leader] = club.leaders()
    paced = [preset for preset in game.presets if SEATS in preset.pace]
    quickest = min(paced, key=lambda preset: preset.pace[SEATS].waits, default=None)
    form = leagues.NewLeague(
        club=club.id,
        game=game.slug,
        ends_at=timezone.now() + SEASON,
        options=codec.dump(quickest.options) if quickest else {},
        clock=ClockSettings(turn_seconds=int(TURN.total_seconds())),
    )
    league, _ = leagues.create(leader=leader, form=form)
    for member in club.members().of_children().order_by("id"):
        entering.enter(league.id, by=member.user, child_id=None)
    leagues.start(league.id, by=leader)
    for _step in running.steps(league.id):
        pass
    return league


def _child(guardian: User, nickname: str) -> User:
    """Make a child, or find the one of an earlier run."""
    guardian.refresh_from_db()  # Their first child gives them a family.
    if earlier := guardian.children().filter(nickname=nickname, is_active=True).first():
        return earlier
    child, _ = children.create(
        device=guardian.devices.latest("created_at"),
        password=None,
        nickname=nickname,
        device_name="Kitchen tablet",
        network="demo",
        key=None,
    )
    return child
