"""A league's table. It is worked out from the matches at each reading, so it is never stale."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from django.db.models import Q, QuerySet

from accounts.models.users import NAME_COLUMNS
from games.models import Entry, League, Match, Pairing

WIN, TIE, LOSS = 2, 1, 0


@dataclass
class Row:
    entry: Entry
    results: dict[int, int] = field(default_factory=dict)
    """The points taken from each opponent, by the id of their entry."""
    place: int = 1

    @property
    def points(self) -> int:
        return sum(self.results.values())

    @property
    def played(self) -> int:
        return len(self.results)

    def count(self, result: int) -> int:
        return Counter(self.results.values())[result]


def entries(league: League) -> list[Entry]:
    own = (each.name for each in Entry._meta.fields)
    columns = (*own, *(f"user__{name}" for name in NAME_COLUMNS))
    return list(league.entries.select_related("user").only(*columns).order_by("id"))


def of(league: League, among: Collection[Entry] | None = None) -> list[Row]:
    """List the rows by group, and then by place. `among` are its entries, if they are at hand."""
    among = entries(league) if among is None else among
    rows = {entry.id: Row(entry) for entry in among if entry.group}
    for first, second, points in _results(league.pairings.all()):
        if first in rows and second in rows:
            rows[first].results[second], rows[second].results[first] = points, WIN - points
    by_group = sorted(rows.values(), key=lambda row: row.entry.group or 0)
    groups = (list(group) for _, group in groupby(by_group, key=lambda row: row.entry.group))
    return [row for group in groups for row in placed(group)]


def placed(group: list[Row]) -> list[Row]:
    """Order a group by points, by the matches among those who are level, and then by wins."""

    def merit(row: Row) -> tuple[int, int, int]:
        level = (other.entry.id for other in group if other.points == row.points)
        return row.points, sum(row.results.get(id, 0) for id in level), row.count(WIN)

    merits = [merit(row) for row in group]
    for row, own in zip(group, merits, strict=True):
        row.place = 1 + sum(other > own for other in merits)
    return sorted(group, key=lambda row: row.place)


def keep_result(match: Match) -> None:
    """Let the table do without a match that is to be deleted. Its league is over."""
    if match.league_id:
        pairing = Pairing.objects.filter(match=match)
        for _, _, points in _results(pairing):
            pairing.update(match=None, points=points)
        pairing.delete()  # It has its match still only if that did not count.


def _results(pairings: QuerySet[Pairing]) -> Iterator[tuple[int, int, int]]:
    """Yield each pairing that counts, as its two entries and the points of the first."""
    ranks: dict[tuple[int, int], list[int]] = {}
    decided = pairings.filter(
        Q(match__status=Match.Status.FINISHED) | Q(walkover__isnull=False) | Q(points__isnull=False)
    )
    for first, second, points, walkover, seat, rank in decided.values_list(
        "first", "second", "points", "walkover", "match__seats__number", "match__seats__rank"
    ):
        if points is not None:
            yield first, second, points
        elif walkover is None:
            ranks.setdefault((first, second), [0, 0])[seat] = rank or 0
        else:
            yield first, second, LOSS if walkover else WIN
    for (first, second), (own, other) in ranks.items():
        yield first, second, WIN if own < other else TIE if own == other else LOSS
