"""Frees the seats of people who go on vacation while others wait with them in a public lobby."""

from contextlib import suppress

from django.db.models import Exists, OuterRef

from games.lobby import offers, seating
from games.matches.loading import NoSuchMatch
from games.matches.locking import lock
from games.models import Match, Seat
from games.notices import lobbies as notices

LOBBIES_A_SWEEP = 50


def free_seats() -> None:
    """Unseat them, in a few lobbies. A lobby whose people are all on vacation is left to wait."""
    people = Seat.objects.filter(match=OuterRef("id"), user__is_bot=False)
    held_up = offers.public_lobbies().filter(
        Exists(people.filter(user__vacation_until__isnull=False)),
        Exists(people.filter(user__vacation_until__isnull=True)),
    )
    for match_id in held_up.values_list("id", flat=True)[:LOBBIES_A_SWEEP]:
        with suppress(NoSuchMatch), lock(match_id, wait=False) as locked:
            match = locked.match
            seated = [seat.user for seat in match.roster if not seat.user.is_bot]
            away = [user for user in seated if user.vacation_until]
            if match.status == Match.Status.OPEN and away != seated:
                for user in away:
                    seating.unseat(locked, user)
                    notices.removed_for_vacation(locked, user)
