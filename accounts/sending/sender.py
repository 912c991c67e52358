"""What a subject tells the queue about one place that it sends to."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine, Sequence
from datetime import timedelta
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from django.db.models import QuerySet

from accounts.sending.models import Queued

Row = TypeVar("Row", bound=Queued)

Send: TypeAlias = Callable[[], Coroutine[Any, Any, Any]]
"""Sends one row. It runs on an event loop, and must not block or touch the database."""


class Result(NamedTuple, Generic[Row]):
    row: Row
    answer: Any
    """What its `Send` returned."""
    error: BaseException | None


class Sender(ABC, Generic[Row]):
    name: str
    """Its name in metrics and the admin."""
    in_flight: int
    """The most sends that one process has under way."""
    owner: str = "id"
    """The lookup for whom a row is for. No owner gets more than a quarter of `in_flight`."""
    waits: Sequence[timedelta]
    """The waits between tries. A row that fails once more has failed for good."""

    @abstractmethod
    def rows(self) -> QuerySet[Row]:
        """Select all of this sender's rows, with what `prepare` needs."""

    @abstractmethod
    def prepare(self, rows: Sequence[Row]) -> Sequence[Send | Exception]:
        """Give a send for each leased row, or one of `outcomes` in its place.

        If this raises, it is called again with fewer rows, until only the bad one fails.
        """

    def is_open(self) -> bool:
        """Say whether any row may go now. It is asked before each lease."""
        return True

    def settle(self, results: Sequence[Result[Row]]) -> None:
        """Act on what came of a batch, in the transaction that records it."""

    def hang_up(self) -> None:
        """Close the connections that are not worth keeping while there is nothing to send."""
