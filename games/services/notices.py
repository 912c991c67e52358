"""What players are told. No notice holds anything from the table."""

from collections.abc import Collection, Iterable
from datetime import datetime

from accounts.models import User
from accounts.notifications import outbox
from accounts.notifications.models import Notice
from accounts.notifications.preferences import Kind, Preferences
from games.models import Match, Seat
from webapi import rows


def your_turn(match: Match, seats: Iterable[Seat], *, now: datetime) -> None:
    subject = f"Your turn in {match.rules.name}"
    outbox.post([_about_turn("your_turn", subject, match, seat, now) for seat in seats])


def remind(match: Match, seat: Seat, *, now: datetime) -> None:
    withdraw_reminder(seat)
    subject = f"Reminder: time is running out in {match.rules.name}"
    outbox.post([_about_turn("reminder", subject, match, seat, now)])


def nudge(match: Match, seats: Iterable[Seat], *, by: User, now: datetime) -> None:
    subject = f"{by.username} nudged you in {match.rules.name}"
    lead = f"{by.username} nudged you. "
    outbox.post([_about_turn("nudge", subject, match, seat, now, lead) for seat in seats])


def withdraw(seats: Iterable[Seat]) -> None:
    """These seats' questions no longer stand."""
    outbox.withdraw([_key(seat) for seat in seats])


def withdraw_timed_out(seat: Seat) -> None:
    outbox.withdraw([_absence_key(seat)])


def withdraw_reminder(seat: Seat) -> None:
    outbox.withdraw([_key(seat)], kind="reminder")


def postpone(match: Match, seat: Seat) -> None:
    outbox.postpone(_key(seat), expires_at=seat.deadline, warning=_warning(match, seat))


def timed_out(match: Match, seat: Seat, *, now: datetime) -> None:
    subject = f"You ran out of time in {match.rules.name}"
    text = f"You ran out of time in {name(match, seat)}, so {_at_stake(match, seat)}."
    notice = _notice("timed_out", subject, text, match, seat.user, now)
    notice.key = _absence_key(seat)
    outbox.post([notice])


def started(match: Match, *, present: Seat | None, now: datetime) -> None:
    texts = [f"{name(match, seat)} has started." for seat in match.roster]
    _tell_all("match_started", f"{match.rules.name} has started", texts, match, present, now)


def finished(match: Match, *, present: Seat | None, now: datetime) -> None:
    texts = [f"{name(match, seat)} is over. {_result(match, seat)}" for seat in match.roster]
    _tell_all("match_finished", f"{match.rules.name} is over", texts, match, present, now)


def lobby_expired(match: Match, *, now: datetime) -> None:
    subject = f"Your lobby for {match.rules.name} has closed"
    text = f"{subject}, since the match did not start in time."
    outbox.post([_notice("lobby_expired", subject, text, match, s.user, now) for s in match.roster])


def invited(match: Match, people: Iterable[User], *, by: User, now: datetime) -> None:
    game = match.rules.name
    to = "a rematch of" if match.rematch_of_id else "play"
    text = sentence(f"{by.username} invites you to {to} {game}")
    notices = [
        _notice("invited", f"You are invited to {game}", text, match, u, now) for u in people
    ]
    for notice in notices:
        notice.key, notice.expires_at = _invitation_key(match, notice.user), match.due_at
    outbox.post(notices)


def withdraw_invitations(match: Match, people: Collection[User]) -> None:
    outbox.withdraw([_invitation_key(match, user) for user in people])
    forget_lobby(match, people)


def forget_lobby(match: Match, people: Collection[User]) -> None:
    """Nothing may link them to those whom their notices name, so no later erasure could."""
    outbox.take_names_out(Notice.objects.filter(user__in=people, match=match.id))


def invitation_declined(match: Match, *, by: User, now: datetime) -> None:
    subject = f"An invitation to {match.rules.name} was declined"
    text = sentence(f"{by.username} will not be joining you for {match.rules.name}")
    outbox.post([_notice("invitation_declined", subject, text, match, match.host, now)])


def removed(match: Match, user: User, *, now: datetime) -> None:
    subject = f"The host took back your seat for {match.rules.name}"
    outbox.post([_notice("removed", subject, sentence(subject), match, user, now)])


def staff_acted(match: Match, what: str, *, now: datetime, quietly: bool = False) -> None:
    subject, text = (
        f"Staff acted on your match of {match.rules.name}",
        f"{match.rules.name}: staff {what}.",
    )
    notices = [_notice("staff_action", subject, text, match, user, now) for user in match.people]
    for notice in notices:
        notice.read = notice.routed = quietly
    outbox.post(notices)


def vacation_ended(user: User, *, now: datetime) -> None:
    subject = "Your vacation is over"
    notice = Notice(user=user, kind="vacation_ended", key=_vacation_key(user), subject=subject)
    notice.text, notice.created_at = f"{subject}, and your clocks are running again.", now
    outbox.post([notice])


def withdraw_vacation_ended(user: User) -> None:
    outbox.withdraw([_vacation_key(user)])


def name(match: Match, seat: Seat) -> str:
    """A match, as one of its players would call it."""
    others = ", ".join(other.user.username for other in match.roster if other is not seat)
    return f"{match.rules.name} with {others}"


def sentence(words: str) -> str:
    """A game's name may bring its own exclamation mark."""
    return words if words.endswith("!") else f"{words}."


def when(moment: datetime, user: User) -> str:
    return f"{moment.astimezone(Preferences.of(user).zone):%A %d %B, %H:%M %Z}"


def _key(seat: Seat) -> str:
    return f"match/{seat.match_id}/seat/{seat.number}/since/{seat.since}"


def _absence_key(seat: Seat) -> str:
    return f"match/{seat.match_id}/seat/{seat.number}/absent"


def _invitation_key(match: Match, user: User) -> str:
    return f"match/{match.id}/invited/{user.id}"


def _vacation_key(user: User) -> str:
    return f"vacation/{user.id}"


def _tell_all(
    kind: Kind, subject: str, texts: list[str], match: Match, present: Seat | None, now: datetime
) -> None:
    notices = []
    for seat, text in zip(match.roster, texts, strict=True):
        notices.append(notice := _notice(kind, subject, text, match, seat.user, now))
        # Whoever is present has seen it happen, so theirs is only for the record.
        notice.read = notice.routed = seat is present
    outbox.post(notices)


def _notice(kind: Kind, subject: str, text: str, match: Match, user: User, now: datetime) -> Notice:
    return rows.new(
        Notice, user=user, kind=kind, match=match.id, subject=subject, text=text, created_at=now
    )


def _about_turn(
    kind: Kind, subject: str, match: Match, seat: Seat, now: datetime, lead: str = ""
) -> Notice:
    text = f"{lead}It is your turn in {name(match, seat)}."
    notice = _notice(kind, subject, text, match, seat.user, now)
    notice.key, notice.expires_at, notice.warning = _key(seat), seat.deadline, _warning(match, seat)
    return notice


def _warning(match: Match, seat: Seat) -> str:
    if seat.deadline is None:
        return ""
    return f"Move by {when(seat.deadline, seat.user)}, or {_at_stake(match, seat)}."


def _at_stake(match: Match, seat: Seat) -> str:
    if match.forfeits_on_timeout(seat):
        return "you are out of the match"
    return "a bot plays for you" if match.on_timeout == Match.OnTimeout.BOT else "you are skipped"


def _result(match: Match, seat: Seat) -> str:
    winners = [other for other in match.roster if other.rank == 1]
    if not winners:
        return "It was called off, with no winner."
    if seat in winners:
        return "You won!" if len(winners) == 1 else "You share first place!"
    return f"{' and '.join(winner.user.username for winner in winners)} won."
