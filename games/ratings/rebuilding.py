"""Works a game's ratings out again from its opening balances and later matches. Play can go on."""

from collections.abc import Iterable, Iterator
from uuid import UUID

from django.db import transaction
from django.db.models import Max, Q, QuerySet

from games.matches.loading import with_rosters
from games.matches.locking import lock
from games.models import Match, OpeningBalance, Rating, RatingOrder, Seat
from games.models.ratings import BALANCE
from games.ratings import arithmetic, counting

BATCH_SIZE = 1000


class Rebuild:
    def __init__(self, game: str) -> None:
        self.game, self.done, self.corrected = game, 0, 0
        self._ratings: dict[UUID, Rating] = {}
        self._to_check: set[UUID] = set()

    def run(self) -> Iterator[tuple[int, int]]:
        """Rebuild the ratings, and yield how many changes are done and how many there are."""
        self._open()
        while self.done < (last := self._last_number()):
            self._replay(until=min(self.done + BATCH_SIZE, last))
            yield self.done, last
        # Comparing them all is slow, and on SQLite a transaction holds up every move.
        self._to_check = self._differing(self._ratings, Rating.objects.filter(game=self.game))
        with transaction.atomic():
            counting.lock_order(self.game, wait=True)
            self._replay(until=self._last_number())  # A few more may have been counted by now.
            self._store()

    def _open(self) -> None:
        balances = OpeningBalance.objects.filter(game=self.game)
        self.done = balances.aggregate(last=Max("number"))["last"] or 0
        for row in balances.values("user_id", *BALANCE).iterator():
            self._ratings[row["user_id"]] = Rating(game=self.game, **row)

    def _last_number(self) -> int:
        matches = Match.objects.filter(game=self.game)
        return max(
            matches.filter(**{f"{name}__gt": 0}).aggregate(last=Max(name))["last"] or 0
            for name in ("rating_number", "void_number")
        )

    def _replay(self, *, until: int) -> None:
        numbers = range(self.done + 1, until + 1)
        span = (numbers.start, until)
        found = Match.objects.filter(Q(rating_number__range=span) | Q(void_number__range=span))
        matches = with_rosters(found.filter(game=self.game).defer("snapshot"))
        by_number = {
            n: match for match in matches for n in (match.rating_number, match.void_number)
        }
        for number in numbers:
            if match := by_number.get(number):
                self._apply(match, is_void=number == match.void_number)
        self.done = until

    def _apply(self, match: Match, *, is_void: bool) -> None:
        seats = match.roster
        for seat in seats:
            self._to_check.add(seat.user_id)
            if seat.user_id not in self._ratings:
                self._ratings[seat.user_id] = Rating(user_id=seat.user_id, game=self.game)
        ratings = [self._ratings[seat.user_id] for seat in seats]
        if is_void:
            counting.take_back(match, ratings)
            return
        stored = [_noted(seat) for seat in seats]
        arithmetic.count(match, ratings)
        if stored != [_noted(seat) for seat in seats]:
            self.corrected += 1
            with lock(match.id) as locked:
                for seat, right in zip(locked.match.roster, seats, strict=True):
                    vars(seat).update(_noted(right))

    def _differing(self, users: Iterable[UUID], stored: QuerySet[Rating]) -> set[UUID]:
        """Find the users whose stored rating is wrong or missing, or comes from no match."""
        found = stored.values_list("user", *BALANCE)
        rows = {row[0]: row[1:] for row in found}
        right = {
            id: tuple(getattr(self._ratings[id], name) for name in BALANCE)
            for id in users
            if id in self._ratings
        }
        return {id for id in rows.keys() | right.keys() if rows.get(id) != right.get(id)}

    def _store(self) -> None:
        ids = list(self._to_check)
        for start in range(0, len(ids), BATCH_SIZE):
            batch = ids[start : start + BATCH_SIZE]
            stored = Rating.objects.filter(game=self.game, user__in=batch)
            wrong = self._differing(batch, stored)
            counting.save(self._ratings[id] for id in wrong if id in self._ratings)
            stored.filter(user__in=[id for id in wrong if id not in self._ratings]).delete()
            self.corrected += len(wrong)
        RatingOrder.objects.filter(game=self.game, last__lt=self.done).update(last=self.done)


def _noted(seat: Seat) -> dict[str, float | None]:
    return {name: getattr(seat, name) for name in arithmetic.SEAT_COLUMNS}
