"""Puts a length of time into words."""

from datetime import timedelta

from django.utils.translation import ngettext


def span(length: timedelta) -> str:
    """Word a length in its largest unit and any of the next, as in "1 day 4 hours"."""
    minutes, seconds = divmod(round(abs(length.total_seconds())), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    units = [
        (days, ngettext("{count} day", "{count} days", days)),
        (hours, ngettext("{count} hour", "{count} hours", hours)),
        (minutes, ngettext("{count} minute", "{count} minutes", minutes)),
        (seconds, ngettext("{count} second", "{count} seconds", seconds)),
    ]
    largest = next((index for index, (count, _) in enumerate(units) if count), 3)
    shown = [units[largest], *(unit for unit in units[largest + 1 : largest + 2] if unit[0])]
    return " ".join(text.format(count=count) for count, text in shown)
