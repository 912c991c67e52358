"""Tells a player of a proposal that needs their consent, without letting anybody pester them."""

from datetime import timedelta

from accounts.notifications import outbox
from games.matches.change import LockedMatch
from games.models import Seat
from games.notices.base import AboutAMatch, new_notice

SENT_EVERY = timedelta(hours=12)
"""How often one kind of proposal is sent out. Any more reach only the inbox."""


def post(locked: LockedMatch, seat: Seat, content: AboutAMatch, *, key: str) -> None:
    """Tell a seat's player, unless they have been told of this proposal."""
    earlier = seat.user.notices.filter(match=locked.match.id, kind=content.name)
    if earlier.filter(withdrawn=False):
        return
    outbox.withdraw(seat.user, key)
    notice = new_notice(locked, seat.user, content, key=key)
    notice.routed = earlier.filter(deliveries__sent_at__gt=locked.now - SENT_EVERY).exists()
    outbox.post([notice])
