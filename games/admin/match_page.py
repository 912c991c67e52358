"""What a match's page shows, and for how long its secrets stay open."""

import time
from contextlib import nullcontext, suppress
from typing import Any

from django.http import Http404, HttpRequest

from accounts.models import User
from games.admin.match_list import time_left
from games.engine.telling import plain_picture
from games.models import Match
from games.selectors import desk, timeline
from games.selectors.wording import span
from games.services import audit

SECRETS_OPEN_SECONDS = 15 * 60


def staff_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def open_secrets(request: HttpRequest, match: Match) -> None:
    """For the moves so far. A later one needs another recorded look."""
    request.session["secrets"] = [str(match.id), match.version, time.time() + SECRETS_OPEN_SECONDS]


def context(request: HttpRequest, match: Match) -> dict[str, Any]:
    asked = request.GET.get("move", str(match.version))
    if not (
        asked.isdecimal() and len(asked) < 10 and bool(match.version) <= int(asked) <= match.version
    ):
        raise Http404
    move = int(asked)
    numbers = timeline.page_around(move, last=match.version)
    opened = _are_open(request, match)
    finding = audit.verify(match_id=match.id, repair=False)
    secrets = opened or (match.is_over and not finding)
    shown: dict[str, Any] = {
        "match": match,
        "finding": finding,
        "move": move,
        "numbers": numbers,
        "seats": [(seat, time_left(seat)) for seat in match.roster],
        "turn_time": span(match.turn_time),
        "options": plain_picture(match.options),
        "secrets_opened": opened,
        "seed": match.chance.seed.hex() if secrets else None,
    }
    # What cannot be read is left out, and `finding` says why.
    with suppress(LookupError, ValueError, TypeError) if finding else nullcontext():
        if move:
            shown["drawing"] = desk.draw(match, at=move, secrets=secrets)
        shown["timeline"] = timeline.timeline(match, numbers, secrets=secrets)[::-1]
    return shown


def _are_open(request: HttpRequest, match: Match) -> bool:
    match_id, version, until = request.session.get("secrets", ["", 0, 0])
    is_granted = (match_id, version) == (str(match.id), match.version) and time.time() < until
    return is_granted and not desk.reason_to_keep_secrets(match, viewer=staff_of(request))
