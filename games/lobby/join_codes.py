"""Draws a match's join code, and finds a match by one."""

from django.utils.translation import gettext as _

from accounts import codes
from accounts.uniqueness import draw_unused
from games.lobby import limits
from games.matches.loading import with_rosters
from games.models import Match
from webapi.problems import NotFound


class NoSuchCode(NotFound):
    def __init__(self) -> None:
        super().__init__(_("No match has that join code."))


def unused() -> str:
    return draw_unused(codes.new, lambda code: Match.objects.filter(join_code=code))


def look_up(code: str, *, network: str) -> Match:
    """Find the match that has a code. Anybody may ask, so show them no person."""
    with limits.WRONG_CODES_IN_ALL.counting(NotFound, by=network):
        found = Match.objects.filter(join_code=codes.normalize(code)).defer("snapshot")
        for match in with_rosters(found):
            return match
        raise NoSuchCode
