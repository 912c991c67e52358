"""What players are told when staff, or the operator, act on their match."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.utils.translation import gettext_noop as noop

from accounts.notifications import outbox
from accounts.notifications.kinds import Reader, Text
from games.matches.change import LockedMatch
from games.matches.durations import span
from games.models import Seat
from games.notices.base import AboutAMatch, new_notice
from games.notices.pauses import AboutAPause

_SUBJECT = noop("Staff acted on your match of {game}")
_BODIES = {
    "staff_acted": noop("Staff acted on your match of {game}."),
    "staff_created": noop("{game}: staff set up this match."),
    "staff_gave_time": noop("{game}: staff gave {player} {length} more."),
    "staff_voided": noop("{game}: staff took back what this match did to the ratings."),
    "staff_paused": noop("{game}: staff paused the match."),
    "staff_resumed": noop("{game}: staff resumed the match."),
    "staff_skipped": noop("{game}: staff skipped {player}'s turn."),
    "staff_forfeited": noop("{game}: staff took {player} out of the match."),
    "staff_aborted": noop("{game}: staff called the match off."),
    "staff_closed_lobby": noop("{game}: staff closed the lobby."),
    "staff_repaired": noop("{game}: staff repaired the match."),
    "staff_verified": noop("{game}: staff checked the match's log."),
}


class StaffActed(AboutAMatch, kw_only=True):
    name = "staff_action"
    texts = {message: Text(_SUBJECT, body) for message, body in _BODIES.items()} | {
        "game_missing": Text(
            noop("{game} is paused"),
            noop("{match} is paused, since the game is not available now."),
        )
    }
    blanks_from = {**AboutAMatch.blanks_from, "length": "seconds"}

    player: UUID | None = None
    seconds: int | None = None

    def blanks(self, reader: Reader) -> dict[str, Any]:
        return super().blanks(reader) | {"length": span(timedelta(seconds=self.seconds or 0))}


def acted(
    locked: LockedMatch,
    message: str,
    about: Seat | None = None,
    *,
    seconds: int | None = None,
    quietly: bool = False,
) -> None:
    content = StaffActed(player=about.user_id if about else None, seconds=seconds)
    people = locked.match.people
    outbox.post([new_notice(locked, p, content, message=message, is_seen=quietly) for p in people])


def game_missing(locked: LockedMatch) -> None:
    """Tell the players that their game is gone. It is withdrawn as any notice of a pause is."""
    for seat in locked.match.playing_people:
        key = AboutAPause.key(seat)
        outbox.post([new_notice(locked, seat.user, StaffActed(), message="game_missing", key=key)])
