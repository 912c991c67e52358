"""A match's page: what a spectator sees, unless it is over or its secrets were opened."""

import time
from contextlib import nullcontext, suppress
from datetime import timedelta
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest
from django.utils import timezone

from accounts.staff.logins import staff_of
from games.admin import timeline
from games.admin.match_list import time_left
from games.engine import codec, runner
from games.engine.snapshot import Snapshot
from games.engine.telling import Area, plain_picture
from games.matches import seat_clock, verification
from games.matches.durations import span
from games.matches.reading import scores
from games.matches.reading.schemas import RatingChange
from games.models import Match, Seat

VIEW_SECRETS = "games.view_secrets"
SECRETS_OPEN_SECONDS = 15 * 60


class Place(NamedTuple):
    """The middle of the table, or one seat's side of it."""

    seat: Seat | None
    areas: list[Area]
    waited_on: bool = False


def open_secrets(request: HttpRequest, match: Match) -> None:
    """Open the secrets of the moves so far. A later move needs another recorded look."""
    request.session["secrets"] = [str(match.id), match.version, time.time() + SECRETS_OPEN_SECONDS]


def context(request: HttpRequest, match: Match, *, is_impartial: bool) -> dict[str, Any]:
    """Gather the page. Only the impartial get secrets, plans, notices and colleagues' reasons."""
    asked = request.GET.get("move", str(match.version))
    if not (
        asked.isdecimal() and len(asked) < 10 and bool(match.version) <= int(asked) <= match.version
    ):
        raise Http404
    move = int(asked)
    numbers = timeline.page_around(move, last=match.version)
    opened = is_impartial and _are_open(request, match)
    finding = verification.verify(match_id=match.id, repair=False)
    secrets = opened or (match.is_over and not finding)
    shown: dict[str, Any] = {
        "match": match,
        "finding": finding,
        "move": move,
        "numbers": numbers,
        "seats": [
            (
                seat,
                time_left(seat),
                _bank(match, seat),
                RatingChange.of(seat, match),
                _score(match, seat),
            )
            for seat in match.roster
        ],
        "turn_time": span(match.turn_time),
        "bank": span(timedelta(seconds=match.bank_seconds)),
        "options": plain_picture(match.options),
        "secrets_opened": opened,
        "seed": match.chance.seed.hex() if secrets else None,
    }
    # What cannot be read is left out, and `finding` says why.
    with suppress(LookupError, ValueError, TypeError) if finding else nullcontext():
        if move and match.can_be_shown:
            shown["drawing"] = _drawing(match, at=move, secrets=secrets)
        lines = timeline.timeline(match, numbers, secrets=secrets)[::-1]
        shown["timeline"] = [
            line for line in lines if is_impartial or line.is_open_to_player(staff_of(request).id)
        ]
    return shown


def _score(match: Match, seat: Seat) -> str:
    labels = match.rules.score_names if match.has_rules else {}
    parts = scores.of(match)[seat.number] or ()
    return ", ".join(f"{labels.get(each['name'], each['name'])} {each['value']}" for each in parts)


def _are_open(request: HttpRequest, match: Match) -> bool:
    match_id, version, until = request.session.get("secrets", ["", 0, 0])
    is_granted = (match_id, version) == (str(match.id), match.version) and time.time() < until
    return is_granted and request.user.has_perm(VIEW_SECRETS)


def _bank(match: Match, seat: Seat) -> str:
    return span(seat_clock.bank_at(match, seat, timezone.now()))


def _drawing(match: Match, *, at: int, secrets: bool) -> dict[str, list[Place]]:
    """Draw the table just after a move. It is folded from the log, which is the truth."""
    game, moves = match.rules, match.moves.filter(number__lte=at).order_by("number")
    state = runner.fold(game, (codec.load_events(game, m.events, format=m.format) for m in moves))
    return {
        "places": _places(match, state, game.picture(runner.view(game, state, None))),
        "secrets": _places(match, state, game.picture_secrets(state.table)) if secrets else [],
    }


def _places(match: Match, state: Snapshot[Any], areas: list[Area]) -> list[Place]:
    return [
        Place(None, [area for area in areas if area.seat is None]),
        *(
            Place(seat, [a for a in areas if a.seat == seat.number], seat.number in state.waiting)
            for seat in match.roster
        ),
    ]
