"""What people are told when somebody proposes to call a match off."""

from collections.abc import Iterable
from uuid import UUID

from django.utils.translation import gettext_noop as noop

from accounts.notifications import outbox
from accounts.notifications.kinds import Text
from games.matches.change import LockedMatch
from games.models import Seat
from games.notices import proposals
from games.notices.base import AboutAMatch


class CallOffProposed(AboutAMatch, kw_only=True):
    name = "call_off_proposed"
    texts = {
        name: Text(
            noop("Call off your match of {game}?"),
            noop("{by} proposes to call off {match}, with no winner."),
        )
    }

    by: UUID

    @staticmethod
    def key(seat: Seat) -> str:
        """Name the notice, which holds until its reader agrees or the proposal ends."""
        return f"match/{seat.match_id}/seat/{seat.number}/call_off"


def proposed(locked: LockedMatch, *, by: Seat, to: Iterable[Seat]) -> None:
    withdraw([by])
    for seat in to:
        proposals.post(locked, seat, CallOffProposed(by=by.user_id), key=CallOffProposed.key(seat))


def withdraw(seats: Iterable[Seat]) -> None:
    for seat in seats:
        outbox.withdraw(seat.user, CallOffProposed.key(seat))
