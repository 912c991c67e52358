"""Works a game's ratings out again from its opening balances and later matches. Play can go on."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from games.matches.loading import NoSuchMatch
from games.matches.locking import lock
from games.models import Match, OpeningBalance, Rating, RatingOrder, Seat
from games.models.ratings import BALANCE
from games.ratings import arithmetic, counting, replaying

BATCH_SIZE = 1000
LEASE = timedelta(minutes=10)


class Rebuild:
    def __init__(self, game: str) -> None:
        self.game, self.done, self.corrected = game, 0, 0
        self._ratings: dict[UUID, Rating] = {}
        self._to_check: set[UUID] = set()

    def run(self) -> Iterator[tuple[int, int]]:
        """Rebuild the ratings, and yield how many changes are done and how many there are."""
        self._hold_balances()
        self.done = opened_at = replaying.opening_number(self.game)
        self._ratings = replaying.as_ratings(OpeningBalance.objects.filter(game=self.game))
        while self.done < (last := self._last_number()):
            self._hold_balances()
            self._replay(until=min(self.done + BATCH_SIZE, last))
            yield self.done, last
        # Comparing them all is slow, and on SQLite a transaction holds up every move.
        self._to_check = self._differing(self._ratings, Rating.objects.filter(game=self.game))
        with transaction.atomic():
            counting.lock_order(self.game, wait=True)
            if replaying.opening_number(self.game) == opened_at:
                self._replay(until=self._last_number())  # A few more may have been counted by now.
                self._store()
                RatingOrder.objects.filter(game=self.game).update(rebuilding_until=None)
                return
        yield from self.run()  # The lease ran out, so matches may have gone before they were read.

    def _hold_balances(self) -> None:
        lease = {"rebuilding_until": timezone.now() + LEASE}
        RatingOrder.objects.update_or_create(game=self.game, defaults=lease)

    def _last_number(self) -> int:
        matches = Match.objects.filter(game=self.game)
        return max(
            matches.filter(**{f"{name}__gt": 0}).aggregate(last=Max(name))["last"] or 0
            for name in ("rating_number", "void_number")
        )

    def _replay(self, *, until: int) -> None:
        for match, is_void in replaying.changes(self.game, after=self.done, until=until):
            self._to_check.update(seat.user_id for seat in match.roster)
            stored = [_noted(seat) for seat in match.roster]
            replaying.apply(match, self._ratings, is_void=is_void)
            if stored != [_noted(seat) for seat in match.roster]:
                self.corrected += 1
                with suppress(NoSuchMatch), lock(match.id) as locked:
                    for seat, right in zip(locked.match.roster, match.roster, strict=True):
                        vars(seat).update(_noted(right))
        self.done = until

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
