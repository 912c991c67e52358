"""Reads the two periods of retention, for the settings and for a dry run."""

from datetime import timedelta

MOST_DAYS = 36500


def unused(text: str) -> timedelta | None:
    return _days(text, least=60)


def ended(text: str) -> timedelta | None:
    return _days(text, least=30)


def _days(text: str, *, least: int) -> timedelta | None:
    """Read a number of days. With none, that part of retention is off."""
    if not (text := text.strip()):
        return None
    if not (text.isdecimal() and least <= int(text) <= MOST_DAYS):
        raise ValueError(f"expected a whole number of days from {least} to {MOST_DAYS}")
    return timedelta(days=int(text))
