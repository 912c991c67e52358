"""What people are told when their clocks stop or start again."""

from collections.abc import Iterable
from datetime import datetime
from uuid import UUID

from django.utils.translation import gettext_noop as noop

from accounts.models import User
from accounts.notifications import outbox
from accounts.notifications.kinds import Kind, Text
from accounts.notifications.models import Notice
from games.matches.change import LockedMatch
from games.models import Seat
from games.notices import proposals
from games.notices.base import AboutAMatch, new_notice


class AboutAPause(AboutAMatch):
    @staticmethod
    def key(seat: Seat) -> str:
        """Name the notice, which holds until the pause or the proposal moves on."""
        return f"match/{seat.match_id}/seat/{seat.number}/pause"


class PauseProposed(AboutAPause, kw_only=True):
    name = "pause_proposed"
    texts = {
        name: Text(noop("A pause is proposed in {game}"), noop("{by} proposes to pause {match}."))
    }

    by: UUID


class MatchPaused(AboutAPause, kw_only=True):
    name = "match_paused"
    texts = {
        name: Text(noop("{game} is paused"), noop("{match} is paused until {until} at the latest."))
    }
    mediums = ("push",)

    until: datetime


class PauseEnding(AboutAPause, kw_only=True):
    name = "pause_ending"
    texts = {
        name: Text(
            noop("The pause in {game} ends soon"), noop("The pause in {match} ends on {until}.")
        )
    }

    until: datetime


class MatchResumed(AboutAPause):
    name = "match_resumed"
    texts = {
        name: Text(
            noop("The pause in {game} is over"),
            noop("The pause in {match} is over, and play goes on."),
        )
    }
    mediums = ("push",)


class VacationEnded(Kind):
    name = "vacation_ended"
    texts = {
        name: Text(
            noop("Your vacation is over"),
            noop("Your vacation is over, and your clocks are running again."),
        )
    }

    @staticmethod
    def key(user: User) -> str:
        """Name the notice, which holds until their next vacation."""
        return f"vacation/{user.id}"


def proposed(locked: LockedMatch, *, by: Seat, to: Iterable[Seat]) -> None:
    withdraw([by])
    for seat in to:
        proposals.post(locked, seat, PauseProposed(by=by.user_id), key=AboutAPause.key(seat))


def paused(locked: LockedMatch, *, until: datetime) -> None:
    _tell_the_others(locked, MatchPaused(until=until))


def ending(locked: LockedMatch, *, at: datetime) -> None:
    _tell_the_others(locked, PauseEnding(until=at))


def resumed(locked: LockedMatch) -> None:
    if not locked.match.is_over:  # Automatic moves may have ended it at once.
        _tell_the_others(locked, MatchResumed())


def withdraw(seats: Iterable[Seat]) -> None:
    for seat in seats:
        outbox.withdraw(seat.user, AboutAPause.key(seat))


def vacation_began(user: User) -> None:
    outbox.withdraw(user, VacationEnded.key(user))


def vacation_ended(user: User, *, now: datetime) -> None:
    outbox.post([outbox.new_notice(user, VacationEnded(), at=now, key=VacationEnded.key(user))])


def _tell_the_others(locked: LockedMatch, content: AboutAPause) -> None:
    """Tell every player except the one who brought it about, who saw it in their answer."""
    withdraw(seats := locked.match.playing_people)
    outbox.post([_notice(locked, s, content) for s in seats if s.user != locked.by])


def _notice(locked: LockedMatch, seat: Seat, content: AboutAPause) -> Notice:
    return new_notice(locked, seat.user, content, key=content.key(seat))
