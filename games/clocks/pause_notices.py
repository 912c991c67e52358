"""What people are told about a pause. Each notice withdraws the one before it."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from accounts.notifications import outbox
from accounts.notifications.models import Notice
from games.matches.change import LockedMatch
from games.matches.notice_kinds import Kind
from games.matches.notices import about_match
from games.models import Seat

PROPOSAL_SENT_EVERY = timedelta(hours=12)
"""The others reach the inbox alone, so that proposing again and again pesters nobody."""


def proposed(locked: LockedMatch, *, by: Seat) -> None:
    """Tells those who have still to agree, unless they have been told of this proposal."""
    match = locked.match
    withdraw([by])
    for seat in match.playing_people:
        earlier = seat.user.notices.filter(match=match.id, kind="pause_proposed")
        if seat.wants_pause_at or earlier.filter(withdrawn=False):
            continue
        withdraw([seat])
        outbox.delete(earlier.filter(deliveries=None))  # This one takes their place in the inbox.
        notice = about_match(locked, seat.user, "pause_proposed", by=by.user_id)
        sent_lately = earlier.filter(deliveries__sent_at__gt=locked.now - PROPOSAL_SENT_EVERY)
        notice.key, notice.routed = _key(seat), sent_lately.exists()
        outbox.post([notice])


def paused(locked: LockedMatch, *, until: datetime) -> None:
    outbox.post(_for_the_others(locked, "match_paused", until=until))


def ending(locked: LockedMatch, *, at: datetime) -> None:
    outbox.post(_for_the_others(locked, "pause_ending", until=at))


def resumed(locked: LockedMatch) -> None:
    if not locked.match.is_over:  # Automatic moves may have ended it at once.
        outbox.post(_for_the_others(locked, "match_resumed"))


def withdraw(seats: Iterable[Seat]) -> None:
    for seat in seats:
        outbox.withdraw(seat.user, _key(seat))


def _for_the_others(locked: LockedMatch, kind: Kind, **params: datetime) -> list[Notice]:
    """Whoever brought it about has seen it in their answer."""
    withdraw(seats := locked.match.playing_people)
    notices = []
    for seat in seats:
        if seat.user != locked.by:
            notices.append(notice := about_match(locked, seat.user, kind, **params))
            notice.key = _key(seat)
    return notices


def _key(seat: Seat) -> str:
    return f"match/{seat.match_id}/seat/{seat.number}/pause"
