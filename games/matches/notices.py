"""What players are told. No notice holds anything from the table."""

from collections.abc import Iterable
from typing import Any

from accounts.hints import posting as hints
from accounts.models import User
from accounts.notifications import outbox
from accounts.notifications.models import Notice
from games.matches import notice_texts, plans
from games.matches.change import LockedMatch, MatchChange
from games.matches.notice_kinds import Kind
from games.models import Match, Seat
from webapi import languages


def follow_change(change: MatchChange) -> None:
    """A reaction: withdraw what is no longer true, and tell people what is new."""
    locked, match = change.locked, change.locked.match
    for seat, since in change.closed:
        outbox.withdraw(seat.user, _key(seat, since))
        _hint_at_guardians(seat.user)
    for seat in change.returned:
        outbox.withdraw(seat.user, _absence_key(seat))
    for seat in change.extended:
        with languages.override(languages.ENGLISH):
            warning = notice_texts.warning(seat.user, seat.deadline, _at_stake(match, seat))
        outbox.postpone(_key(seat, seat.since), expires_at=seat.deadline, warning=warning)
    if match.visibility == Match.Visibility.PRIVATE and (change.started or not match.version):
        outbox.forget_match(change.people - {user.id for user in match.people}, match_id=match.id)
    if change.started:
        _tell_all(locked, "match_started")
    if change.ended and match.version:
        winners = [seat.user_id for seat in match.roster if seat.rank == 1]
        _tell_all(locked, "match_finished", winners=winners)
    elif match.status == Match.Status.ACTIVE:
        away = [
            s for s in change.asked if s is not locked.present and s is not locked.next_automatic
        ]
        outbox.post([_your_turn(locked, seat) for seat in away])


def remind(locked: LockedMatch, seat: Seat) -> None:
    withdraw_reminder(seat)
    outbox.post([_about_turn(locked, seat, "reminder")])


def remind_guardians(locked: LockedMatch, seat: Seat) -> None:
    """A child gets no mail, so their guardians are told when a turn is about to be lost."""
    withdraw_guardians_reminder(seat)
    child, key = seat.user, _key(seat, seat.since)
    params: dict[str, Any] = match_params(locked.match, child) | {"child": child.id}
    for guardian in child.guardians():
        notice = outbox.new_notice(guardian, "childs_reminder", at=locked.now, **params)
        notice.match, notice.key, notice.expires_at = locked.match.id, key, seat.deadline
        outbox.post([notice])


def withdraw_reminder(seat: Seat) -> None:
    outbox.withdraw(seat.user, _key(seat, seat.since), kind="reminder")


def withdraw_guardians_reminder(seat: Seat) -> None:
    if seat.user.is_child:
        outbox.withdraw(seat.user, _key(seat, seat.since), kind="childs_reminder")
        _hint_at_guardians(seat.user)


def nudge(locked: LockedMatch, seats: Iterable[Seat], *, by: User) -> None:
    for seat in seats:
        outbox.post([_about_turn(locked, seat, "nudge", by=by.id)])


def timed_out(locked: LockedMatch, seat: Seat) -> None:
    notice = about_match(locked, seat.user, "timed_out", at_stake=_at_stake(locked.match, seat))
    notice.key = _absence_key(seat)
    outbox.post([notice])


def about_match(locked: LockedMatch, user: User, kind: Kind, **params: Any) -> Notice:
    """`notice_texts` has its words."""
    params |= match_params(locked.match, user)
    notice = outbox.new_notice(user, kind, at=locked.now, **params)
    notice.match = locked.match.id
    return notice


def match_params(match: Match, reader: User) -> dict[str, Any]:
    """Seats change until the start, so only a match that has started is known by them."""
    others = [seat.user_id for seat in match.roster if seat.user_id != reader.id]
    return {"game": match.game} | ({"opponents": others} if match.version else {})


def _hint_at_guardians(user: User) -> None:
    """Their reminder has the same key as the child's own notices, and goes with them."""
    if user.is_child:
        hints.post(user.guardians().values_list("id", flat=True), inbox=True)


def _key(seat: Seat, since: int | None) -> str:
    return f"match/{seat.match_id}/seat/{seat.number}/since/{since}"


def _absence_key(seat: Seat) -> str:
    return f"match/{seat.match_id}/seat/{seat.number}/absent"


def _tell_all(locked: LockedMatch, kind: Kind, **params: Any) -> None:
    notices = []
    for seat in locked.match.roster:
        notices.append(notice := about_match(locked, seat.user, kind, **params))
        # Whoever is present has seen it happen, so theirs is only for the record.
        notice.read = notice.routed = seat is locked.present
    outbox.post(notices)


def _your_turn(locked: LockedMatch, seat: Seat) -> Notice:
    message = "plan_dropped" if plans.was_dropped_at(seat, seat.since) else "your_turn"
    return _about_turn(locked, seat, "your_turn", message=message)


def _about_turn(locked: LockedMatch, seat: Seat, kind: Kind, **params: Any) -> Notice:
    notice = about_match(locked, seat.user, kind, at_stake=_at_stake(locked.match, seat), **params)
    notice.key, notice.expires_at = _key(seat, seat.since), seat.deadline
    return notice


def _at_stake(match: Match, seat: Seat) -> str:
    if match.forfeits_on_timeout(seat):
        return "forfeit"
    return "bot" if match.on_timeout == Match.OnTimeout.BOT else "skip"
