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
    """Find the match that a code leads to.

    Anybody may ask, so show them no person, nor the match's own code, which can be another.
    """
    with limits.WRONG_CODES_IN_ALL.counting(NotFound, by=network):
        found = Match.objects.filter(join_code=codes.normalize(code)).defer("snapshot")
        for match in with_rosters(found):
            return after_merging(match)
        raise NoSuchCode


def after_merging(match: Match) -> Match:
    """Return the match that this lobby has become part of, or else the lobby itself."""
    while match.successor_id:
        [match] = with_rosters(Match.objects.filter(id=match.successor_id))
    return match
