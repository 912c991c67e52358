"""Reads `TURNPOST_LIMITS`. Its names are checked once the subjects have loaded."""

import re


def parse(text: str) -> dict[str, int]:
    limits = {}
    for item in re.sub(r"\s*=\s*", "=", text.lower()).replace(",", " ").split():
        name, _, number = item.partition("=")
        if not re.fullmatch(r"[1-9][0-9]{0,8}", number):
            raise ValueError("expected name=number, with a whole number from 1 to 999999999")
        limits[name] = int(number)
    return limits
