"""An outage costs nobody a turn: the time in which players could not move is given back.

The scheduler, the web servers and the probe of the public URL each write a heartbeat. An outage
lasts from the last beat of whichever stopped first until all beat again, and the disk has room.
The public URL counts only once it has answered.
"""

from collections.abc import Mapping
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.matches import lost_time
from games.models import Heartbeat, Outage, Seat
from webapi.problems import Forbidden

NO_ROOM_SILENCES = 4
"""How long a write that found no room holds the clocks: a minute, by default."""

_NO_PUBLIC_URL = {"public_at": None, "public_next_by": None}


def note_sweep() -> None:
    _beat("at", "next_by")


def note_web_server() -> None:
    _beat("web_at", "web_next_by")


def note_public_url(url: str) -> None:
    _beat("public_at", "public_next_by", public_url=url, public_error="")


def note_public_failure(url: str, error: str) -> None:
    """Keep the cause for staff. It is the missing heartbeat that holds the clocks."""
    Heartbeat.objects.filter(public_url=url).exclude(public_error=error).update(public_error=error)


def note_no_room() -> None:
    _update({"no_room_until": timezone.now() + NO_ROOM_SILENCES * longest_silence()})


def watch_public_url(url: str) -> None:
    """Name the URL that is probed from now on, or none. What another one proved is forgotten."""
    if not Heartbeat.objects.filter(public_url=url).exists():
        _update({"public_url": url, "public_error": "", **_NO_PUBLIC_URL})


@transaction.atomic
def overrule_public_url() -> Heartbeat:
    """Let the clocks run although the URL fails. It counts again after its next success."""
    heartbeat = Heartbeat.objects.select_for_update().first()
    if not (heartbeat and heartbeat.misses_public_url(timezone.now())):
        raise Forbidden("The public address is not holding the clocks now.")
    _update(_NO_PUBLIC_URL)
    return heartbeat


def stop_watching_web_servers() -> None:
    """Stop waiting for web heartbeats. On a server with none, they would hold clocks for ever."""
    _update({"web_at": None, "web_next_by": None, "public_url": "", **_NO_PUBLIC_URL})


def longest_silence() -> timedelta:
    """Return how long a heartbeat may be missing before it counts as stopped."""
    return timedelta(seconds=settings.TURNPOST_SHORTEST_OUTAGE_SECONDS)


def is_ongoing(now: datetime) -> bool:
    return lost_time.start_of_ongoing(lost_time.last_heartbeat(), now) is not None


def served_until(now: datetime) -> datetime:
    """Return the latest deadline that can be judged. An outage may have begun after it."""
    return _last_served(lost_time.last_heartbeat(), now)


def declare(*, length: timedelta, staff: User, reason: str) -> Outage:
    """Record an outage that the server could not see. Sweeps take it to each running clock."""
    if is_ongoing(now := timezone.now()):
        raise Forbidden("The clocks are held already. The front page says why.")
    return Outage.objects.create(start=now - length, end=now, staff=staff, reason=reason)


def seats_owed() -> QuerySet[Seat]:
    """Find the running clocks that an outage has not been given back to yet."""
    owed = Q(pk__in=[])
    for outage in Outage.objects.filter(settled=False):
        affected = Q(counted_from__lt=outage.end, deadline__gte=outage.start)
        if outage.affects_until:
            affected &= Q(deadline__lte=outage.affects_until) | Q(
                bank_from__lte=outage.affects_until
            )
        if Seat.objects.filter(affected).exists():
            owed |= affected
        else:
            Outage.objects.filter(id=outage.id).update(settled=True)
    return Seat.objects.filter(owed)


def _beat(at: str, next_by: str, **columns: str) -> None:
    """Write a heartbeat: in one statement while all is well, so a frozen process holds no lock."""
    now = timezone.now()
    beat = {at: now, next_by: now + longest_silence(), **columns}
    all_is_well = Heartbeat.objects.filter(
        Q(web_next_by__gte=now) | Q(web_at=None),
        Q(public_next_by__gte=now) | Q(public_at=None),
        next_by__gte=now,
        outage_since=None,
    )
    if not all_is_well.update(**beat):
        _update(beat)


@transaction.atomic
def _update(columns: Mapping[str, object]) -> None:
    heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(id=1)
    now = timezone.now()
    began = lost_time.start_of_ongoing(heartbeat, now)
    vars(heartbeat).update(columns)
    still_wrong = lost_time.silent_since(heartbeat, now) or heartbeat.lacks_room(now)
    heartbeat.outage_since = (began or _last_served(heartbeat, now)) if still_wrong else None
    if began and not heartbeat.outage_since:
        lost_time.new_outage(began, now).save()
    heartbeat.save()


def _last_served(heartbeat: Heartbeat, now: datetime) -> datetime:
    return min(now, heartbeat.web_at or now, heartbeat.public_at or now)
