"""An outage costs nobody a turn: time when the scheduler was not running is given back."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Heartbeat, Match, Outage, Seat
from games.services import journal, notices, timers


@transaction.atomic
def beat() -> None:
    """Note that the scheduler is running, and the gap if it was not."""
    heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(
        id=1, defaults={"at": timezone.now()}
    )
    now = timezone.now()
    if gap := _gap(heartbeat, now):
        gap.save()
    heartbeat.at = now
    heartbeat.save()


def seats_owed() -> QuerySet[Seat]:
    """The running clocks that an outage has not been given back to yet."""
    unsettled = Outage.objects.filter(settled=False)
    if last := unsettled.order_by("end").last():
        seats = Seat.objects.filter(deadline__isnull=False, counted_from__lt=last.end)
        if seats.exists():
            return seats
        unsettled.filter(end__lte=last.end).update(settled=True)
    return Seat.objects.none()


def give_back(match: Match, now: datetime) -> bool:
    """Extend a locked match's running clocks. Call it before any of them is judged or stopped."""
    starts = [seat.counted_from for seat in match.roster if seat.counted_from]
    if not starts:
        return False
    # Read first: a gap that is recorded in between is then seen twice, rather than missed.
    ongoing = _gap(Heartbeat.objects.first(), now)
    recorded = Outage.objects.filter(end__gt=min(starts)).order_by("end")
    extended = False
    for outage in [*recorded, ongoing] if ongoing else recorded:
        for seat in match.roster:
            if seat.counted_from and seat.counted_from < outage.end:
                lost = outage.end - max(outage.start, seat.counted_from)
                timers.extend(match, seat, lost)
                journal.note(match, journal.Kind.OUTAGE, now=now, seat=seat, length=lost)
                seat.counted_from = outage.end
                notices.postpone(match, seat)
                extended = True
    return extended


def _gap(heartbeat: Heartbeat | None, now: datetime) -> Outage | None:
    # With slow sweeps, the ordinary wait between two must not count.
    longest = max(settings.TURNPOST_OUTAGE_SECONDS, 3 * settings.TURNPOST_SWEEP_SECONDS)
    if heartbeat and now - heartbeat.at > timedelta(seconds=longest):
        return Outage(start=heartbeat.at, end=now)
    return None
