"""Works a game's ratings out again from its matches, in their recorded order. Play can go on."""

from collections.abc import Iterable, Iterator
from uuid import UUID

from django.db import transaction
from django.db.models import Max, Q, QuerySet

from games.matches.loading import with_rosters
from games.matches.locking import lock
from games.models import Match, Rating, RatingOrder
from games.ratings import arithmetic, counting

BATCH_SIZE = 1000


class Rebuild:
    def __init__(self, game: str) -> None:
        self.game, self.done, self.corrected = game, 0, 0
        self._ratings: dict[UUID, Rating] = {}
        self._to_check: set[UUID] = set()

    def run(self) -> Iterator[tuple[int, int]]:
        """Rebuild the ratings, and yield how many changes are done and how many there are."""
        while self.done < (last := self._last_number()):
            self._replay(until=min(self.done + BATCH_SIZE, last))
            yield self.done, last
        # Comparing them all is slow, and on SQLite a transaction holds up every move.
        self._to_check = self._differing(self._ratings, Rating.objects.filter(game=self.game))
        with transaction.atomic():
            counting.lock_order(self.game, wait=True)
            self._replay(until=self._last_number())  # A few more may have been counted by now.
            self._store()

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
            arithmetic.take_back(seats, ratings)
            return
        assert match.ended_at
        stored = [(seat.mu_before, seat.mu_after) for seat in seats]
        arithmetic.count(seats, ratings, match.ended_at)
        if stored != [(seat.mu_before, seat.mu_after) for seat in seats]:
            self.corrected += 1
            with lock(match.id) as locked:
                for seat, right in zip(locked.match.roster, seats, strict=True):
                    seat.mu_before, seat.mu_after = right.mu_before, right.mu_after

    def _differing(self, users: Iterable[UUID], stored: QuerySet[Rating]) -> set[UUID]:
        """Find the users whose stored rating is wrong or missing, or comes from no match."""
        found = stored.values_list("user", *counting.COLUMNS)
        rows = {row[0]: row[1:] for row in found}
        right = {
            id: tuple(getattr(self._ratings[id], name) for name in counting.COLUMNS)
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
