"""An outage costs nobody a turn: time without a scheduler, or without a web server, is given back.

Each of the two writes a heartbeat. An outage lasts from the last beat of whichever stopped first
until both beat again.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

import store
from accounts.models import User
from games.matches import seat_clock
from games.matches.change import LockedMatch
from games.models import Heartbeat, JournalEntry, Outage, Seat
from webapi.problems import Forbidden

JUST_AFTER = timedelta(minutes=2)
"""A short outage is given back to the deadlines that fall in it, or this soon after."""

# Every timeout reads these, and thousands may fall due at once.
_HEARTBEAT = store.Select(Heartbeat.objects.all())
_ENDED_SINCE = store.Select(
    Outage.objects.filter(end__gt=store.Parameter("since", Outage, "end")).order_by("end")
)


def note_sweep() -> None:
    _beat("at", "next_by")


def note_web_server() -> None:
    _beat("web_at", "web_next_by")


def stop_watching_web_servers() -> None:
    """For a server that has no heartbeat. Waiting for one would hold every clock for ever."""
    _update({"web_at": None, "web_next_by": None})


def is_ongoing(now: datetime) -> bool:
    return _start_of_ongoing(_heartbeat(), now) is not None


def served_until(now: datetime) -> datetime:
    """A later deadline cannot be judged yet: an outage may have begun just before it."""
    heartbeat = _heartbeat()
    return min(now, heartbeat.web_at) if heartbeat and heartbeat.web_at else now


def declare(*, length: timedelta, staff: User, reason: str) -> Outage:
    """For one that the server could not see. The sweeps then take it to each running clock."""
    if is_ongoing(now := timezone.now()):
        raise Forbidden("The clocks are held already, since the scheduler is down. Start it first.")
    return Outage.objects.create(start=now - length, end=now, staff=staff, reason=reason)


def seats_owed() -> QuerySet[Seat]:
    """The running clocks that an outage has not been given back to yet."""
    owed = Q(pk__in=[])
    for outage in Outage.objects.filter(settled=False):
        affected = Q(counted_from__lt=outage.end, deadline__gte=outage.start)
        if outage.affects_until:
            affected &= Q(deadline__lte=outage.affects_until)
        if Seat.objects.filter(affected).exists():
            owed |= affected
        else:
            Outage.objects.filter(id=outage.id).update(settled=True)
    return Seat.objects.filter(owed)


def give_back(locked: LockedMatch) -> None:
    """Extend the match's running clocks. Call it before any of them is judged or stopped."""
    match, now = locked.match, locked.now
    starts = [seat.counted_from for seat in match.roster if seat.counted_from]
    if not starts:
        return
    # Read first: an outage that is recorded in between is then seen twice, rather than missed.
    began = _start_of_ongoing(_heartbeat(), now)
    recorded = _ENDED_SINCE(since=min(starts))
    for outage in [*recorded, _outage(began, now)] if began else recorded:
        for seat in match.roster:
            if lost := outage.lost_by(seat):
                _extend(locked, seat, lost, outage)
                seat.counted_from = outage.end


def _extend(locked: LockedMatch, seat: Seat, lost: timedelta, outage: Outage) -> None:
    staff = outage.staff
    seat_clock.extend(locked, seat, lost)
    kind = JournalEntry.Kind.TIME_GIVEN if staff else JournalEntry.Kind.OUTAGE
    locked.note(kind, seat=seat, length=lost, actor=staff, reason=outage.reason)


def _heartbeat() -> Heartbeat | None:
    return next(iter(_HEARTBEAT()), None)


def _beat(at: str, next_by: str) -> None:
    """One statement while all is well, so that a process which freezes holds no lock."""
    now = timezone.now()
    beat: dict[str, datetime | None] = {at: now, next_by: now + _longest_silence()}
    both_beat = Q(next_by__gte=now) & (Q(web_next_by__gte=now) | Q(web_at=None))
    if not Heartbeat.objects.filter(both_beat, outage_since=None).update(**beat):
        _update(beat)


@transaction.atomic
def _update(columns: dict[str, datetime | None]) -> None:
    heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(id=1)
    now = timezone.now()
    began = _start_of_ongoing(heartbeat, now)
    vars(heartbeat).update(columns)
    heartbeat.outage_since = began if _silent_since(heartbeat, now) else None
    if began and not heartbeat.outage_since:
        _outage(began, now).save()
    heartbeat.save()


def _start_of_ongoing(heartbeat: Heartbeat | None, now: datetime) -> datetime | None:
    return (heartbeat.outage_since or _silent_since(heartbeat, now)) if heartbeat else None


def _silent_since(heartbeat: Heartbeat, now: datetime) -> datetime | None:
    beats = (heartbeat.at, heartbeat.next_by), (heartbeat.web_at, heartbeat.web_next_by)
    # Release 1 stored no `next_by`.
    overdue = (at for at, next_by in beats if at and (next_by or at + _longest_silence()) < now)
    return min(overdue, default=None)


def _longest_silence() -> timedelta:
    return timedelta(seconds=settings.TURNPOST_SHORTEST_OUTAGE_SECONDS)


def _outage(start: datetime, end: datetime) -> Outage:
    is_long = (end - start).total_seconds() > settings.TURNPOST_OUTAGE_SECONDS
    return Outage(start=start, end=end, affects_until=None if is_long else end + JUST_AFTER)
