"""When an account last counted as used, and which of the server's days count against it."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import Max

from accounts.models import Membership, User
from games.matches import loading, lost_time
from games.models import Outage


def last_in_family(family: Collection[User], *, now: datetime) -> dict[User, datetime]:
    """Give each one's last use. A child's counts for their guardians too, but not the other way."""
    own = {user: _last(user, now) for user in family}
    of_children = [at for user, at in own.items() if user.is_child]
    return {user: at if user.is_child else max([at, *of_children]) for user, at in own.items()}


def _last(user: User, now: datetime) -> datetime:
    if _is_needed(user, now):
        return now
    signs = [
        user.used_at,
        # A request does not wait for the user's lock, so it may have marked only its device.
        user.devices.aggregate(at=Max("last_seen_at"))["at"],
        # A guardian or a studio can start one, with no request from the player.
        user.seats.aggregate(at=Max("match__started_at"))["at"],
        *_last_in_clubs_led_alone(user),
    ]
    return max(at for at in signs if at)


def _is_needed(user: User, now: datetime) -> bool:
    return (
        user.is_staff
        or user.is_superuser
        or (user.vacation_until is not None and user.vacation_until > now)
        or loading.live_seats(viewer=user).exists()
        or user.league_entries.filter(left_at=None, league__ended_at=None).exists()
        or user.reports.filter(closed_at=None).exists()
    )


def _last_in_clubs_led_alone(user: User) -> list[datetime | None]:
    """Give the members' last use of each club that would close without this user's family."""
    led = Membership.objects.admitted().filter(user=user).exclude(leads_since=None)
    return [
        each.club.members().aggregate(at=Max("user__used_at"))["at"]
        for each in led.select_related("club")
        if all(leader == user or leader.is_family_of(user) for leader in each.club.leaders())
    ]


def served_ago(length: timedelta, *, now: datetime) -> datetime:
    """Give the moment since which the server has been up for this long in all."""
    position = lost_time.start_of_ongoing(lost_time.last_heartbeat(), now) or now
    for start, end in Outage.objects.order_by("-end").values_list("start", "end"):
        if end <= position - length:
            break
        length -= max(position - end, timedelta())
        position = min(position, start)
    return position - length
