"""What people are told about a turn."""

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop as noop

from accounts.contacts.names import seen
from accounts.hints import posting as hints
from accounts.models import User
from accounts.notifications import outbox
from accounts.notifications.kinds import Reader, Text, Wording
from accounts.notifications.models import Notice
from games.matches import plans
from games.matches.change import LockedMatch, MatchChange
from games.matches.reading import dropped_plans
from games.models import Match, Seat
from games.notices.base import AboutAMatch, new_notice

AtStake: TypeAlias = Literal["forfeit", "bot", "skip"]

_AT_STAKE: dict[AtStake, str] = {
    "forfeit": noop("you are out of the match"),
    "bot": noop("a bot plays for you"),
    "skip": noop("you are skipped"),
}
_SUBJECT, _BODY = noop("Your turn in {game}"), noop("It is your turn in {match}.")


class AboutATurn(AboutAMatch):
    android_channel = "turns"
    wakes_phone = True

    @staticmethod
    def key(seat: Seat, since: int | None) -> str:
        """Name the notice, which holds until the seat's question is answered or its clock stops."""
        return f"match/{seat.match_id}/seat/{seat.number}/since/{since}"


class ToMove(AboutATurn, kw_only=True):
    at_stake: AtStake

    def warning(self, deadline: str) -> str:
        text = _("Move by {deadline}, or {at_stake}.")
        return text.format(deadline=deadline, at_stake=_(_AT_STAKE[self.at_stake]))


class YourTurn(ToMove, kw_only=True):
    name = "your_turn"
    texts = {
        name: Text(_SUBJECT, _BODY),
        "plan_dropped": Text(
            _SUBJECT, noop("Your plan could not be played. It is your turn in {match}.")
        ),
    }

    dropped: plans.Drop | None = None
    you: int | None = None
    """The reader's seat, which places the `opponents` that a drop may name."""

    def word(self, reader: Reader) -> Wording:
        wording = super().word(reader)
        if not self.dropped or self.you is None:
            return wording
        names = [reader.name(each) for each in self.opponents or ()]
        names.insert(self.you, str(seen(reader.notice.user, by=reader.notice.user)))
        why = dropped_plans.why(self.dropped, game=self.game, names=names, you=self.you)
        return wording._replace(secret=_("Reason: {why}").format(why=why))


class Reminder(ToMove):
    """A warning that time is running out. The next one, or extra time, also withdraws it."""

    name = "reminder"
    texts = {name: Text(noop("Reminder: time is running out in {game}"), _BODY)}
    mail_waits = False


class TimedOut(AboutAMatch, kw_only=True):
    name = "timed_out"
    texts = {
        name: Text(
            noop("You ran out of time in {game}"),
            noop("You ran out of time in {match}, so {at_stake}."),
        )
    }

    at_stake: AtStake

    @staticmethod
    def key(seat: Seat) -> str:
        """Name the notice, which holds until the player moves again."""
        return f"match/{seat.match_id}/seat/{seat.number}/absent"

    def blanks(self, reader: Reader) -> dict[str, Any]:
        return super().blanks(reader) | {"at_stake": _(_AT_STAKE[self.at_stake])}


class Nudge(ToMove, kw_only=True):
    name = "nudge"
    texts = {
        name: Text(
            noop("{by} nudged you in {game}"), noop("{by} nudged you. It is your turn in {match}.")
        )
    }

    by: UUID


class ChildsReminder(AboutATurn, kw_only=True):
    """Tells guardians that their child is about to lose a turn, since a child gets no mail."""

    name = "childs_reminder"
    texts = {
        name: Text(
            noop("Your child's time is running out in {game}"),
            noop("{child} has still to move in {match}."),
        )
    }
    mail_waits = False

    child: UUID

    def warning(self, deadline: str) -> str:
        return _("Their time runs out on {deadline}.").format(deadline=deadline)


def follow_change(change: MatchChange) -> None:
    """Withdraw what is no longer true, and tell whoever is now waited on."""
    locked = change.locked
    for seat, since in change.closed:
        outbox.withdraw(seat.user, AboutATurn.key(seat, since))
        _hint_at_guardians(seat.user)
    for seat in change.returned:
        outbox.withdraw(seat.user, TimedOut.key(seat))
    for seat in change.extended:
        outbox.postpone(AboutATurn.key(seat, seat.since), expires_at=seat.deadline)
    if locked.match.status == Match.Status.ACTIVE and locked.is_announced:
        unaware = [
            s for s in change.asked if s is not locked.present and s is not locked.next_automatic
        ]
        outbox.post([_your_turn(locked, seat) for seat in unaware])


def remind(locked: LockedMatch, seat: Seat) -> None:
    withdraw_reminder(seat)
    outbox.post([_to_move(locked, seat, Reminder)])


def remind_guardians(locked: LockedMatch, seat: Seat) -> None:
    withdraw_guardians_reminder(seat)
    content, guardians = ChildsReminder(child=seat.user_id), seat.user.guardians()
    outbox.post([new_notice(locked, each, content, seat.user, **_turn(seat)) for each in guardians])


def withdraw_reminder(seat: Seat) -> None:
    outbox.withdraw(seat.user, Reminder.key(seat, seat.since), kind=Reminder)


def withdraw_guardians_reminder(seat: Seat) -> None:
    if seat.user.is_child:
        outbox.withdraw(seat.user, ChildsReminder.key(seat, seat.since), kind=ChildsReminder)
        _hint_at_guardians(seat.user)


def nudge(locked: LockedMatch, seats: Iterable[Seat], *, by: User) -> None:
    outbox.post([_to_move(locked, seat, Nudge, by=by.id) for seat in seats])


def timed_out(locked: LockedMatch, seat: Seat) -> None:
    content = TimedOut(at_stake=_at_stake(locked.match, seat))
    outbox.post([new_notice(locked, seat.user, content, key=TimedOut.key(seat))])


def _hint_at_guardians(user: User) -> None:
    """Have guardians refetch their inbox: their reminder goes with the child's own notices."""
    if user.is_child:
        hints.post(user.guardians().values_list("id", flat=True), inbox=True)


def _your_turn(locked: LockedMatch, seat: Seat) -> Notice:
    if plans.was_dropped_at(seat, seat.since) and (drop := plans.of(seat).dropped):
        return _to_move(locked, seat, YourTurn, "plan_dropped", dropped=drop, you=seat.number)
    return _to_move(locked, seat, YourTurn)


def _to_move(
    locked: LockedMatch, seat: Seat, kind: type[ToMove], message: str = "", **params: Any
) -> Notice:
    content = kind(at_stake=_at_stake(locked.match, seat), **params)
    return new_notice(locked, seat.user, content, message=message, **_turn(seat))


def _turn(seat: Seat) -> dict[str, Any]:
    return {"key": AboutATurn.key(seat, seat.since), "expires_at": seat.deadline}


def _at_stake(match: Match, seat: Seat) -> AtStake:
    if match.forfeits_on_timeout(seat):
        return "forfeit"
    return "bot" if match.on_timeout == Match.OnTimeout.BOT else "skip"
