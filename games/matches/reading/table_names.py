"""What the people at one table are called."""

from accounts.contacts import names
from accounts.models import User
from games.models import Match


def name_at(match: Match, user: User, *, viewer: User | None) -> names.Name:
    """Give the name that the viewer sees there. A guardian who watches sees as their child does."""
    if seat := match.seat_of(viewer):
        return names.seen(user, by=viewer, chose_table=seat.chose_table)
    return names.seen(user, by=viewer, about=match.child_of(viewer))


def names_at(match: Match, *, viewer: User) -> list[str]:
    """Give what a sentence calls each seat's player, by seat number."""
    return [str(name_at(match, seat.user, viewer=viewer)) for seat in match.roster]
