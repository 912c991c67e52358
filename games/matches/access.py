"""Who may write to a match, and when."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.matches.loading import own_seat
from games.matches.problems import MatchNotActive, MatchNotOpen
from games.models import Match, Seat
from webapi.problems import Forbidden


def playing_seat(match: Match, user: User) -> Seat:
    """Return the user's seat, if it still plays in a match that is under way, paused or not."""
    seat = own_seat(match, viewer=user)
    if not match.is_under_way:
        raise not_active(match)
    if seat.status == Seat.Status.RESIGNED:
        raise Forbidden(_("You have resigned, and have no more say in this match."))
    if seat.status == Seat.Status.ELIMINATED:
        raise Forbidden(_("You have been knocked out, and have no more say in this match."))
    if seat.status != Seat.Status.PLAYING:
        raise Forbidden(_("You have forfeited, and have no more say in this match."))
    return seat


def not_active(match: Match) -> MatchNotActive:
    reasons: dict[str, str] = {
        Match.Status.OPEN: _("The match has not started."),
        Match.Status.PAUSED: _("The match is paused."),
        Match.Status.FINISHED: _("The match is finished."),
        Match.Status.ABORTED: _("The match is aborted."),
    }
    return MatchNotActive(reasons[match.status])


def require_open(match: Match) -> None:
    if match.status != Match.Status.OPEN:
        raise MatchNotOpen(
            _("The match has started.") if match.version else _("The match was called off.")
        )
