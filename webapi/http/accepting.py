"""Reads the headers in which a client ranks what it accepts, such as `Accept-Language`."""

import re

LONGEST = 500
"""How many characters of a header are read. No client needs more."""

_PART = re.compile(r"([^;\s]+)[;\s]*?(?:;\s*q\s*=\s*([01](?:\.[0-9]*)?|\.[0-9]+)[;\s]*)?")


def ranked(header: str) -> list[str]:
    """List what the header accepts, in lower case, with the best first.

    `en;q=0.5, de, fr;q=0` gives `de` and `en`. A part that cannot be read is left out.
    """
    parts = (_PART.fullmatch(part.strip()) for part in header[:LONGEST].lower().split(","))
    weighted = [(part[1], float(part[2] or 1)) for part in parts if part]
    return [value for value, weight in sorted(weighted, key=lambda each: -each[1]) if weight]
