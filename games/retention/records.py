"""Adds a match to its players' totals before it is deleted. A profile says what counts."""

from collections.abc import Collection
from itertools import permutations

from django.db.models import F, Model

from accounts.models import User
from games.models import Match, PastMeetings, PastPace, PastRecord
from games.players import pace, profiles


def keep(match: Match, people: Collection[User]) -> None:
    """Keep all that these people's profiles take from a match. They are locked."""
    if not match.version:
        return
    for user in people:
        seats = profiles.seats_of(user).filter(match=match)
        for (game, with_people), (played, won) in profiles.tallies(seats).items():
            row, _ = PastRecord.objects.get_or_create(user=user, game=game, with_people=with_people)
            _add(row, played=played, won=won)
        for seat in profiles.timed(seats):
            assert match.started_at
            turns = pace.in_seconds(pace.turns(user, [seat]))
            user.past_paces.create(started_at=match.started_at, seat_id=seat.id, turns=turns)
            ids = user.past_paces.order_by("-started_at", "-seat_id").values_list("id", flat=True)
            PastPace.objects.filter(id__in=list(ids[profiles.PACE_MATCHES :])).delete()
    for user, opponent in permutations(people, 2):
        meetings = profiles.meetings(user, opponent.seats.filter(match=match))
        for game, (played, ahead, behind) in meetings.items():
            met, _ = PastMeetings.objects.get_or_create(user=user, opponent=opponent, game=game)
            _add(met, played=played, ahead=ahead, behind=behind)


def _add(row: Model, **counts: int) -> None:
    for name, count in counts.items():
        setattr(row, name, F(name) + count)
    row.save(update_fields=counts)
