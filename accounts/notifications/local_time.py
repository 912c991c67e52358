"""Times of day in a person's own zone, across daylight-saving changes. Instants are in UTC."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)


def find_zone(typed: str) -> str | None:
    """The IANA name, whatever its case or spaces."""
    return _zones().get("_".join(typed.lower().split()))


def length(start: time, end: time) -> timedelta:
    return (datetime.combine(date.min, end) - datetime.combine(date.min, start)) % DAY


def periods(
    start: time, end: time, zone: ZoneInfo, near: datetime
) -> Iterator[tuple[datetime, datetime]]:
    """The daily periods that begin on the day of `near` and the two before it."""
    today = near.astimezone(zone).date()
    for day in (today - 2 * DAY, today - DAY, today):
        last_day = day if start < end else day + DAY
        yield min(_instants(day, start, zone)), max(_instants(last_day, end, zone))


def next_time(at: time, zone: ZoneInfo, *, after: datetime) -> datetime:
    today = after.astimezone(zone).date()
    instants = (min(_instants(today + days * DAY, at, zone)) for days in range(3))
    return next(instant for instant in instants if instant > after)


def _instants(day: date, at: time, zone: ZoneInfo) -> list[datetime]:
    """When the clock shows a time: twice as it goes back, and as it jumps over it going forward."""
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
