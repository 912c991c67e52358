"""A match's moves in sentences, with its journal and its notices in their places. For staff."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from uuid import UUID

from accounts.notifications import wording
from accounts.notifications.kinds import Wording
from accounts.notifications.models import Delivery, Notice
from games.engine import codec
from games.engine.narration import narrate
from games.engine.server_actions import Timeout
from games.matches.durations import span
from games.models import JournalEntry, Match, Move
from turnpost import subjects

PAGE_SIZE = 40

_BY = {
    Move.By.CLOCK: "by the clock",
    Move.By.ORDERS: "by standing orders",
    Move.By.PLAN: "by a plan",
    Move.By.BOT: "by a bot",
    Move.By.STAFF: "by staff",
}


@dataclass(frozen=True)
class Line:
    kind: str
    at: datetime
    text: str
    details: list[str] = field(default_factory=list)
    number: int | None = None
    actor: UUID | None = None

    def is_open_to_player(self, player: UUID) -> bool:
        """Say whether staff with an interest see it. A colleague's reason may name a reporter."""
        return self.actor == player if self.kind == "staff" else self.kind != "notice"


def page_around(move: int, *, last: int) -> range:
    """Return the moves on this one's page. Pages are counted back from the last move."""
    end = last - (last - move) // PAGE_SIZE * PAGE_SIZE
    return range(max(end - PAGE_SIZE, 0) + 1, end + 1)


def timeline(match: Match, numbers: range, *, secrets: bool) -> list[Line]:
    """List, oldest first, what happened from the first of these moves until the one after them."""
    moves = list(match.moves.filter(number__range=(numbers.start, numbers.stop)).order_by("number"))
    notices = Notice.objects.filter(user__in=match.people, match=match.id)
    others = [Line(*line) for s in subjects.installed() if s.timeline for line in s.timeline(match)]
    if numbers.start > 1 and moves:
        notices = notices.filter(created_at__gte=moves[0].at)
        others = [line for line in others if line.at >= moves[0].at]
    if moves and moves[-1].number not in numbers:
        until = moves.pop().at
        notices = notices.filter(created_at__lt=until)
        others = [line for line in others if line.at < until]
    first = 0 if numbers.start == 1 else numbers.start
    journal = match.journal.filter(version__gte=first, version__lt=numbers.stop)

    # An entry follows the move that it names. A notice follows all that is as old as it.
    story = [((move.number, 0), _move(match, move, secrets)) for move in moves]
    story += [((e.version, e.id), _entry(match, e)) for e in journal.select_related("actor")]
    lines = [line for _, line in sorted(story, key=lambda each: each[0])]
    lines += others
    sent = list(notices.prefetch_related("user", "deliveries").order_by("id"))
    return sorted([*lines, *map(_notice, sent, wording.of(sent))], key=lambda line: line.at)


def _move(match: Match, move: Move, secrets: bool) -> Line:
    if not match.can_be_shown:
        return Line("move", move.at, "It cannot be read.", number=move.number)
    names = [seat.user.username for seat in match.roster]
    events = codec.load_events(match.rules, move.events, format=move.format)
    told = narrate(match.rules, events, names, secrets=secrets)
    if move.seat is not None and move.action == codec.dump(Timeout()):
        told.insert(0, f"The game played {names[move.seat]}'s timeout.")
    by = _BY.get(Move.By(move.by))
    return Line("move", move.at, " ".join(told), [by] if by else [], move.number)


def _entry(match: Match, entry: JournalEntry) -> Line:
    text = entry.get_kind_display().format(
        actor=f"{entry.actor} (staff)" if entry.reason else entry.actor or "The players",
        seat="" if entry.seat is None else match.roster[entry.seat].user,
        length=span(entry.length or timedelta()),
    )
    details = [f"Deadline: {_when(entry.deadline)}"] if entry.deadline else []
    details += [f"Reason: {entry.reason}"] if entry.reason else []
    kind = "staff" if entry.reason else "clock"
    return Line(kind, entry.at, f"{text}.", details, actor=entry.actor_id)


def _notice(notice: Notice, words: Wording) -> Line:
    fates = list(_fates(notice)) or ["inbox only" if notice.routed else "not routed yet"]
    # Not its warning, which follows the deadline and so may not be the one that went out.
    text = f"To {notice.user} ({notice.kind.replace('_', ' ')}): {words.text}"
    return Line("notice", notice.created_at, text, fates)


def _fates(notice: Notice) -> Iterator[str]:
    for each in notice.deliveries.all():
        if each.sent_at:
            yield f"{each.channel}: sent {_when(each.sent_at)}. {each.why}"
        elif each.status == Delivery.Status.PENDING:
            yield f"{each.channel}: due {_when(each.due_at)}. {each.why}"
        else:
            yield f"{each.channel}: {each.status}. {each.why}"


def _when(moment: datetime) -> str:
    return f"{moment:%d %b %H:%M} UTC"
