"""Gives a match's clocks the time that outages took. `games.clocks.outages` notices those."""

from datetime import datetime, timedelta

from django.conf import settings

import store
from games.matches import seat_clock
from games.matches.change import LockedMatch
from games.models import Heartbeat, JournalEntry, Outage

JUST_AFTER = timedelta(minutes=2)
"""A short outage is given back to the turns whose time ends by then, or this soon after."""

# Every timeout reads these, and thousands may fall due at once.
_HEARTBEAT = store.Select(Heartbeat.objects.all())
_ENDED_SINCE = store.Select(
    Outage.objects.filter(end__gt=store.Parameter("since", Outage, "end")).order_by("end")
)


def give_back(locked: LockedMatch) -> None:
    """Extend the match's running clocks. Call it before any of them is judged or stopped."""
    match, now = locked.match, locked.now
    starts = [seat.counted_from for seat in match.roster if seat.counted_from]
    if not starts:
        return
    # Read first: an outage that is recorded in between is then seen twice, rather than missed.
    began = start_of_ongoing(last_heartbeat(), now)
    recorded = _ENDED_SINCE(since=min(starts))
    for outage in [*recorded, new_outage(began, now)] if began else recorded:
        kind = JournalEntry.Kind.TIME_GIVEN if outage.staff_id else JournalEntry.Kind.OUTAGE
        for seat in match.roster:
            if lost := outage.lost_by(seat):
                seat_clock.extend(locked, seat, lost, as_of=outage.end - lost)
                locked.note(kind, seat=seat, length=lost, actor=outage.staff, reason=outage.reason)
                seat.counted_from = outage.end


def spare_banks(locked: LockedMatch) -> None:
    """Give outages back before a move charges a reserve. Any other move reads nothing."""
    if any(seat.bank_from and seat.bank_from < locked.now for seat in locked.match.roster):
        give_back(locked)


def last_heartbeat() -> Heartbeat:
    return next(iter(_HEARTBEAT()), None) or Heartbeat()


def start_of_ongoing(heartbeat: Heartbeat, now: datetime) -> datetime | None:
    return heartbeat.outage_since or silent_since(heartbeat, now)


def silent_since(heartbeat: Heartbeat, now: datetime) -> datetime | None:
    beats = (
        (heartbeat.at, heartbeat.next_by),
        (heartbeat.web_at, heartbeat.web_next_by),
        (heartbeat.public_at, heartbeat.public_next_by),
    )
    return min((at for at, next_by in beats if at and next_by and next_by < now), default=None)


def new_outage(start: datetime, end: datetime) -> Outage:
    is_long = (end - start).total_seconds() > settings.TURNPOST_OUTAGE_SECONDS
    return Outage(start=start, end=end, affects_until=None if is_long else end + JUST_AFTER)
