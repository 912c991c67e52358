"""Ending a match alone before everybody has moved, and how often one may do that to strangers."""

import math
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.contacts import rule
from accounts.models import User
from games.engine.server_actions import Abort, Forfeit, Resign
from games.matches.auto_moves import PendingMove
from games.models import Match, Move, Seat
from webapi.i18n import languages
from webapi.limits.rates import Quota
from webapi.problems import Throttled

CALL_OFFS = Quota("call_offs", 3, "matches called off against strangers")
COUNTED_FOR = timedelta(days=7)


def is_early(match: Match) -> bool:
    """Say whether anybody may still end it alone: somebody has yet to move, outside a league."""
    return not match.league_id and not all(seat.has_moved for seat in match.playing_people)


def in_place_of(match: Match, move: PendingMove) -> PendingMove:
    """Turn leaving a rated match early into calling it off. Any other move stays as it is."""
    if move.seat and isinstance(move.action, Resign | Forfeit) and is_early(match):
        return call_off(match, move.seat, by=move.by)
    return move


def call_off(match: Match, seat: Seat, *, by: Move.By) -> PendingMove:
    """Return the move by which a seat ends the match alone, and note whether that counts."""
    seat.walked_out = by != Move.By.STAFF and _would_count(match, seat)
    return PendingMove(seat, Abort(), by)


def note_absentees(match: Match) -> None:
    """Count a rated match that has ended against whoever only let their time run out in it."""
    for seat in match.roster:
        if seat.timeouts and not seat.has_moved:
            seat.walked_out = _has_stranger(match, seat)


def _would_count(match: Match, seat: Seat) -> bool:
    """Say whether the seat would walk out on a stranger. Giving up on an absentee is free."""
    others = [each for each in match.playing_people if each is not seat]
    is_stood_up = any(not s.has_moved and (s.timeouts or match.vacation_of(s)) for s in others)
    return not is_stood_up and _has_stranger(match, seat)


def _has_stranger(match: Match, seat: Seat) -> bool:
    others = {each.user_id for each in match.playing_people if each is not seat}
    return match.is_public and not others <= rule.friends_and_family(seat.user)


def require_one_left(user: User) -> None:
    """Refuse somebody who has walked out as often as they may. Hold their lock."""
    text = _("You can call off {most} matches with strangers in {days} days, so again on {day}.")
    _refuse_from(CALL_OFFS.most, user, text)


def require_within_limit(user: User) -> None:
    """Refuse somebody who went past the limit, as they can by resigning or by staying away."""
    text = _(
        "You left more than {most} matches with strangers before they began. "
        "You can play public rated matches again on {day}."
    )
    _refuse_from(CALL_OFFS.most + 1, user, text)


def _refuse_from(count: int, user: User, text: str) -> None:
    """Refuse while `count` walk-outs stand. They clear no faster than the limit allows them."""
    now, seats = timezone.now(), user.seats.filter(walked_out=True)
    times = seats.order_by("-match__ended_at").values_list("match__ended_at", flat=True)
    clear_at = [
        at + COUNTED_FOR * (1 + behind // CALL_OFFS.most)
        for behind, at in enumerate(times[count - 1 :])
        if at
    ]
    if (again := max(clear_at, default=now)) > now:
        raise Throttled(
            text.format(most=CALL_OFFS.most, days=COUNTED_FOR.days, day=languages.day(again)),
            retry_after=math.ceil((again - now).total_seconds()),
        )
