"""One move in the making: what a game's rules are handed to act through."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from games.engine import common_events
from games.engine.chance import Chance
from games.engine.common_events import MatchFinished, RolledFromSeed, SeatLeft, Shuffled
from games.engine.messages import Event, declared_in
from games.engine.snapshot import Snapshot, TableT

__all__ = ["Play"]

T = TypeVar("T")

COMMON_EVENTS = declared_in(common_events, Event)


def evolve(snapshot: Snapshot[Any], event: Event[Any]) -> None:
    event.apply(snapshot if isinstance(event, COMMON_EVENTS) else snapshot.table)


class Play(Generic[TableT]):
    def __init__(self, snapshot: Snapshot[TableT], chance: Chance) -> None:
        self.snapshot = snapshot
        self.events: list[Event[Any]] = []
        self.waiting = set(snapshot.waiting)
        self.asked: set[int] = set()
        self._chance = chance

    @property
    def table(self) -> TableT:
        """The table with every event so far applied. Read it; change it by `emit` alone."""
        return self.snapshot.table

    @property
    def playing(self) -> list[int]:
        """The seats that have not left, ascending."""
        return self.snapshot.playing

    def emit(self, event: Event[TableT] | Event[Snapshot[Any]]) -> None:
        evolve(self.snapshot, event)
        self.events.append(event)

    def shuffle(self, items: Sequence[T]) -> tuple[T, ...]:
        """Make the match's next shuffle. Put the result in an event, or it is lost."""
        number = self.snapshot.shuffles
        self.emit(Shuffled(number))
        return self._chance.shuffle(number, items)

    def roll(self, count: int = 1, *, sides: int = 6) -> tuple[int, ...]:
        """Roll some dice together. Put the result in an event, or it is lost."""
        number = self.snapshot.shuffles
        self.emit(RolledFromSeed(number))
        return self._chance.roll(number, count, sides)

    def knock_out(self, seat: int) -> None:
        """Take a seat out. It ranks below those that stay, and if one remains, that one has won."""
        if seat in self.playing:
            self.excuse(seat)
            self.emit(SeatLeft(seat, "eliminated"))

    def ask(self, seat: int) -> None:
        """Put a new question to a seat: its clock starts again."""
        self.waiting.add(seat)
        self.asked.add(seat)

    def excuse(self, seat: int) -> None:
        """Take a seat's question back. One that acts, times out or leaves is excused already."""
        self.waiting.discard(seat)
        self.asked.discard(seat)

    def seat_after(self, seat: int, *, step: int = 1) -> int:
        """Return the next seat in play: clockwise, or the other way with a step of -1."""
        count, playing = self.snapshot.seat_count, self.playing
        around = ((seat + step * distance) % count for distance in range(1, count + 1))
        return next(other for other in around if other in playing)

    def finish(self, score: Callable[[int], tuple[int, ...]]) -> None:
        """End the match. A higher score ranks better, and equal scores share a rank."""
        standing = {seat: (1, score(seat)) for seat in self.playing}
        for order, departure in enumerate(self.snapshot.departures):
            standing[departure.seat] = (0, (order,))
        ranks = (
            1 + sum(other > standing[seat] for other in standing.values())
            for seat in range(self.snapshot.seat_count)
        )
        self.emit(MatchFinished(tuple(ranks)))
