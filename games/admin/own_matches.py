"""Staff cannot affect a match that they or their children sit in, by any route."""

from accounts.models import User
from games.matches.loading import LIVE_SEAT
from games.models import Match, Seat
from webapi.problems import Forbidden


def require_not_seated(staff: User, people: list[User]) -> None:
    if any(staff.answers_for(user) for user in people):
        raise Forbidden("You sit in this match, or your child does. Ask a colleague.")


def require_no_opponent(staff: User, user: User) -> None:
    """What is done to a guardian reaches their children, and so do their credentials."""
    own = Seat.objects.filter(LIVE_SEAT, user__in=_with_children(staff), match__version__gt=0)
    theirs = _with_children(user)
    if Match.objects.filter(id__in=own.values("match"), seats__user__in=theirs).exists():
        raise Forbidden("You are playing a match with them, or your child is. Ask a colleague.")


def _with_children(user: User) -> list[User]:
    return [user, *user.children()] if user.is_guardian else [user]
