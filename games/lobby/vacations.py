"""Keeps somebody's vacation from stalling strangers, or a rated match."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.matches.problems import MatchNotOpen
from games.models import Match
from webapi.problems import Forbidden


def is_kept_out(match: Match, user: User) -> bool:
    return user.vacation_until is not None and (match.is_public or match.rated)


def require_back(match: Match, user: User) -> None:
    """Refuse a seat in a public or rated match to somebody who is on vacation."""
    if is_kept_out(match, user):
        raise Forbidden(_("You are on vacation. End it to play a public or rated match."))


def require_all_back(match: Match) -> None:
    """Refuse to deal a public or rated lobby if somebody has gone on vacation while waiting."""
    people = [seat.user for seat in match.roster if not seat.user.is_bot]
    if len(people) > 1 and any(is_kept_out(match, user) for user in people):
        raise MatchNotOpen(_("This match cannot start while one of its players is on vacation."))
