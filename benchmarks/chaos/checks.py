"""What must hold afterwards. Each check gives a line for everything that is wrong."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime

from accounts.notifications.models import Delivery, Notice
from benchmarks.chaos.crowd import Acknowledged, Crowd
from benchmarks.scripts import MANIACS
from games.models import Match, Move


def moves_lost(acknowledged: list[Acknowledged]) -> list[str]:
    return [f"acknowledged but not logged: {m}" for m in _sent(acknowledged) - _logged()]


def moves_made_up(acknowledged: list[Acknowledged]) -> list[str]:
    return [f"logged but not acknowledged: {m}" for m in _logged() - _sent(acknowledged)]


def turns_lost(crowd: Crowd) -> list[str]:
    """List the timeouts of players who were trying to move in time."""
    return [
        f"{match} lost a turn to a fault at move {move.number}, at {move.at:%T}"
        for move in Move.objects.filter(by=Move.By.CLOCK)
        if move.number <= crowd.left_at.get(match := str(move.match_id), 0)
        and (match, move.number) not in crowd.sent_late
    ]


def _sent(acknowledged: list[Acknowledged]) -> Counter[object]:
    return Counter(
        (each.match, each.number, repr(sorted(each.action.items()))) for each in acknowledged
    )


def _logged() -> Counter[object]:
    return Counter(
        (str(move.match_id), move.number, repr(sorted(move.action.items())))
        for move in Move.objects.filter(by=Move.By.PLAYER)
    )


def timeouts_are_on_time() -> Iterator[str]:
    """Check that no timeout was early, as one applied twice would be for the next question."""
    for match in Match.objects.all():
        log = list(match.moves.order_by("number"))
        asked_at: dict[int | None, datetime] = {}
        for move in log:
            if move.by == Move.By.CLOCK and move.at - asked_at.pop(move.seat) < match.turn_time:
                yield f"{match.id} timed out early at move {move.number}"
            asked_at |= dict.fromkeys(seats_asked(move), move.at)
        timeouts = sum(move.by == Move.By.CLOCK for move in log)
        if match.journal.filter(kind="timed_out").count() != timeouts:
            yield f"{match.id} has not one journal entry for each timeout"


def ratings_count_once(rebuilt: str) -> Iterator[str]:
    """Check that no rating was lost or doubled, given the output of `rebuild_ratings`."""
    finished = Match.objects.filter(rated=True, status="finished").order_by("rating_number")
    numbers = list(finished.values_list("rating_number", flat=True))
    if not numbers or numbers != list(range(1, len(numbers) + 1)):
        yield f"the rated matches are numbered {numbers}"
    if f"{MANIACS}: done, with 0 corrected" not in rebuilt:
        yield f"the ratings are not what the matches give: {rebuilt}"


def notices_are_written() -> Iterator[str]:
    """Check that the notices are those that the log calls for."""
    written = Counter(Notice.objects.values_list("match", "kind"))
    for match in Match.objects.all():
        log = list(match.moves.all())
        present = {move.number: move.seat for move in log if move.by == Move.By.PLAYER}
        due = {
            "match_started": 2,
            "match_finished": 2,
            "timed_out": sum(move.by == Move.By.CLOCK for move in log),
            "your_turn": sum(seat != present.get(m.number) for m in log for seat in seats_asked(m)),
        }
        for kind, count in due.items():
            if written[match.id, kind] != count:
                yield f"{match.id} has {written[match.id, kind]} {kind} notices, not {count}"


def notices_are_mailed(mailed: Counter[str]) -> Iterator[str]:
    """Check that a mail came for each true notice that goes by mail, and each marked as sent."""
    standing = Notice.objects.filter(withdrawn=False, read=False).exclude(kind="match_started")
    sent = Notice.objects.filter(
        deliveries__status=Delivery.Status.SENT, deliveries__channel="email"
    )
    for notice in {*standing, *sent}:
        if not mailed[str(notice.public_id)]:
            yield f"the {notice.kind} notice {notice.id} was never mailed"
    # These are all withdrawn by now, but those that stood for a while must have gone out.
    for kind in ("your_turn", "reminder"):
        if not sent.filter(kind=kind).exists():
            yield f"no {kind} notice was mailed"


def seats_asked(move: Move) -> list[int]:
    return list(move.events[-1].get("asked", []))
