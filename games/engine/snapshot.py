"""All that the log folds to: a game's table, and the engine's record around it."""

from typing import Generic, Literal, TypeAlias, TypeVar

import msgspec

__all__ = ["State", "VersionedState"]

TableT = TypeVar("TableT")

WayOut: TypeAlias = Literal["resigned", "forfeited", "eliminated"]


class State(msgspec.Struct, forbid_unknown_fields=True):
    """The base of everything that a snapshot holds. Only an event's `apply` changes one."""


class VersionedState(State, kw_only=True):
    """The base of a table that knows its match's rules version. The engine fills it in."""

    rules_version: int = 1


class Question(State):
    seat: int
    since: int


class Departure(State):
    seat: int
    how: WayOut


class Snapshot(State, Generic[TableT]):
    rules_version: int
    seat_count: int
    table: TableT
    version: int = 0
    shuffles: int = 0
    """How many shuffles and rolls have been made."""
    questions: list[Question] = []
    departures: list[Departure] = []
    ranks: list[int] | None = None
    aborted: bool = False

    def __post_init__(self) -> None:
        # Also as it is loaded, since the table may have been stored before it had this base.
        if isinstance(self.table, VersionedState):
            self.table.rules_version = self.rules_version

    @property
    def over(self) -> bool:
        return self.aborted or self.ranks is not None

    @property
    def playing(self) -> list[int]:
        seats = list(range(self.seat_count))
        for departure in self.departures:
            seats.remove(departure.seat)
        return seats

    @property
    def waiting(self) -> dict[int, int]:
        """Each waited-on seat, with the number of the move that put its question."""
        return {question.seat: question.since for question in self.questions}
