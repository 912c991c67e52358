"""What must hold afterwards. Each check gives a line for everything that is wrong."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime

from accounts.notifications.models import Delivery, Notice
from benchmarks.chaos.crowd import Acknowledged
from games.models import Match, Move


def moves_are_logged_once(acknowledged: list[Acknowledged]) -> Iterator[str]:
    sent = Counter(
        (each.match, each.number, repr(sorted(each.action.items()))) for each in acknowledged
    )
    logged = Counter(
        (str(move.match_id), move.number, repr(sorted(move.action.items())))
        for move in Move.objects.filter(by=Move.By.PLAYER)
    )
    yield from (f"acknowledged but not logged: {move}" for move in sent - logged)
    yield from (f"logged but not acknowledged: {move}" for move in logged - sent)


def timeouts_are_on_time() -> Iterator[str]:
    """One that was applied twice would be early for the question after it."""
    for match in Match.objects.all():
        log = list(match.moves.order_by("number"))
        asked_at: dict[int | None, datetime] = {}
        for move in log:
            if move.by == Move.By.CLOCK and move.at - asked_at.pop(move.seat) < match.turn_time:
                yield f"{match.id} timed out early at move {move.number}"
            asked_at |= dict.fromkeys(_asked(move), move.at)
        timeouts = sum(move.by == Move.By.CLOCK for move in log)
        if match.journal.filter(kind="timed_out").count() != timeouts:
            yield f"{match.id} has not one journal entry for each timeout"


def notices_are_written() -> Iterator[str]:
    """The log alone says which notices were due."""
    written = Counter(Notice.objects.values_list("match", "kind"))
    for match in Match.objects.all():
        log = list(match.moves.all())
        present = {move.number: move.seat for move in log if move.by == Move.By.PLAYER}
        due = {
            "match_started": 2,
            "match_finished": 2,
            "timed_out": sum(move.by == Move.By.CLOCK for move in log),
            "your_turn": sum(seat != present.get(m.number) for m in log for seat in _asked(m)),
        }
        for kind, count in due.items():
            if written[match.id, kind] != count:
                yield f"{match.id} has {written[match.id, kind]} {kind} notices, not {count}"


def notices_are_mailed(mailed: Counter[str]) -> Iterator[str]:
    """Each that is still true and that goes by mail, and each that the outbox calls sent."""
    standing = Notice.objects.filter(withdrawn=False, read=False).exclude(kind="match_started")
    sent = Notice.objects.filter(deliveries__status=Delivery.Status.SENT)
    for notice in {*standing, *sent}:
        if not mailed[str(notice.public_id)]:
            yield f"the {notice.kind} notice {notice.id} was never mailed"
    # These are all withdrawn by now, but those that stood for a while must have gone out.
    for kind in ("your_turn", "reminder"):
        if not sent.filter(kind=kind).exists():
            yield f"no {kind} notice was mailed"


def _asked(move: Move) -> list[int]:
    return list(move.events[-1].get("asked", []))
