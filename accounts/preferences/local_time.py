"""Times of day in a person's own zone, across daylight-saving changes. Instants are in UTC."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)

_OFFSET = re.compile(
    r"(GMT|UTC)?(?P<sign>[+-])(?P<hours>0?[0-9]|1[0-8])(:?(?P<minutes>[0-5][0-9]))?", re.IGNORECASE
)


def find_zone(typed: str) -> str | None:
    """Turn a typed zone into an IANA name or an offset like `GMT+05:30`, in any case or spacing."""
    if name := _zones().get("_".join(typed.lower().split())):
        return name
    if found := _OFFSET.fullmatch("".join(typed.split()).replace("\u2212", "-")):
        return f"GMT{found['sign']}{int(found['hours']):02}:{found['minutes'] or '00'}"
    return None


def zone_named(name: str) -> tzinfo:
    """Give the zone for a name that `find_zone` gave."""
    if ":" not in name:
        return ZoneInfo(name)
    return timezone(datetime.strptime(name, "GMT%z").utcoffset() or timedelta(), name)


def length(start: time, end: time) -> timedelta:
    return (datetime.combine(date.min, end) - datetime.combine(date.min, start)) % DAY


def periods(
    start: time, end: time, zone: tzinfo, near: datetime
) -> Iterator[tuple[datetime, datetime]]:
    """Yield the daily periods that begin on the day of `near` and the two before it."""
    today = near.astimezone(zone).date()
    for day in (today - 2 * DAY, today - DAY, today):
        last_day = day if start < end else day + DAY
        yield min(_instants(day, start, zone)), max(_instants(last_day, end, zone))


def next_time(at: time, zone: tzinfo, *, after: datetime) -> datetime:
    today = after.astimezone(zone).date()
    instants = (min(_instants(today + days * DAY, at, zone)) for days in range(3))
    return next(instant for instant in instants if instant > after)


def _instants(day: date, at: time, zone: tzinfo) -> list[datetime]:
    """Find when the clock shows a time: twice as it goes back, or as it jumps forward over it."""
    wall = datetime.combine(day, at)
    first, second = (wall.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))
    if first <= second:
        return [first, second]
    while second.astimezone(zone).replace(tzinfo=None) < wall:
        second += MINUTE
    return [second]


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones() - {"Factory", "localtime"}}
