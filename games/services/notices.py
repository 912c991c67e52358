"""What players are told about their turns. No notice holds anything from the table."""

from collections.abc import Iterable
from datetime import datetime

from accounts.notifications import outbox
from accounts.notifications.models import Notice
from games.models import Match, Seat


def your_turn(match: Match, seats: Iterable[Seat], *, now: datetime) -> None:
    _post("your_turn", f"Your turn in {match.rules.name}", match, seats, now)


def remind(match: Match, seats: Iterable[Seat], *, now: datetime) -> None:
    _post("reminder", f"Reminder: time is running out in {match.rules.name}", match, seats, now)


def withdraw(seats: Iterable[Seat]) -> None:
    """Cancel what has not gone out about these seats' present questions."""
    outbox.cancel([_key(seat) for seat in seats])


def _key(seat: Seat) -> str:
    return f"match/{seat.match_id}/seat/{seat.number}/since/{seat.since}"


def _post(kind: str, subject: str, match: Match, seats: Iterable[Seat], now: datetime) -> None:
    outbox.post(
        [
            Notice(
                user=seat.user,
                kind=kind,
                key=_key(seat),
                subject=subject,
                text=_text(match, seat),
                created_at=now,
                due_at=now,
            )
            for seat in seats
            if seat.deadline
        ]
    )


def _text(match: Match, seat: Seat) -> str:
    others = ", ".join(other.user.username for other in match.roster if other is not seat)
    at_stake = "you forfeit the match" if match.forfeits_on_timeout(seat) else "you are skipped"
    return (
        f"Hello {seat.user.username},\n\n"
        f"Your match of {match.rules.name} with {others} is waiting for you.\n"
        f"Move by {seat.deadline:%A %d %B %Y, %H:%M} UTC, or {at_stake}.\n\n"
        f"Match {match.id}\n"
    )
