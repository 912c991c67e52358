"""Who may write to a match, and when."""

from accounts.models import User
from games.models import Match, Seat
from games.selectors.loading import own_seat
from games.services.refusals import MatchNotActive, MatchNotOpen
from webapi.problems import Forbidden


def playing_seat(match: Match, user: User) -> Seat:
    """The user's seat in a match that is under way, paused or not."""
    seat = own_seat(match, viewer=user)
    if not match.is_under_way:
        raise not_active(match)
    if seat.status != Seat.Status.PLAYING:
        raise Forbidden(f"You have {seat.status}, and have no more say in this match.")
    return seat


def not_active(match: Match) -> MatchNotActive:
    if match.status == Match.Status.OPEN:
        return MatchNotActive("The match has not started.")
    return MatchNotActive(f"The match is {match.status}.")


def require_open(match: Match) -> None:
    if match.status != Match.Status.OPEN:
        raise MatchNotOpen(f"The match {'has started' if match.version else 'was called off'}.")
