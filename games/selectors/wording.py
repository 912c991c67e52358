from datetime import timedelta

from games.engine.telling import counted

UNITS = {"day": 86400, "hour": 3600, "minute": 60, "second": 1}


def span(length: timedelta) -> str:
    """Such as "1 day 4 hours": the largest unit, and the next if there is any of it."""
    left = round(abs(length.total_seconds()))
    parts: list[str] = []
    for unit, seconds in UNITS.items():
        count, left = divmod(left, seconds)
        if count or parts:
            parts.append(counted(count, unit) if count else "")
    return " ".join(parts[:2]).strip() or "0 seconds"
