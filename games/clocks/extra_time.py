"""Adding time to the turn of somebody who is waited on."""

from datetime import timedelta
from uuid import UUID

from django.utils.translation import gettext as _

from accounts.models import User
from games.matches import lost_time, seat_clock
from games.matches.access import playing_seat
from games.matches.change import LockedMatch
from games.matches.idempotency import Attempt
from games.matches.locking import lock
from games.matches.problems import NotWaitedOn
from games.models import JournalEntry, Match, Seat
from games.notices import turns as notices
from webapi.problems import Invalid

MOST_TIME_LEFT = timedelta(days=60)


def give_time(
    *, match_id: UUID, user: User, to: int | None, seconds: int | None, key: str
) -> tuple[Match, bool]:
    """Add to an opponent's present turn: by default, a whole turn's time for whoever is asked.

    Return the match, and whether the key was an earlier gift's, so that nothing was added.
    """
    with lock(match_id, by=user) as locked:
        own = playing_seat(match := locked.match, user)
        attempt = Attempt(user, f"give_time/{match.id}", key, (to, seconds))
        if attempt.earlier_match():
            return match, True
        if to is not None and (to == own.number or to >= len(match.roster)):
            raise Invalid.field("seat", "invalid", "Expected the seat of an opponent.")
        seats = [s for s in match.waited_on if s is not own and to in (None, s.number)]
        if not seats:
            raise NotWaitedOn(_("Time can be given only to an opponent who is waited on."))
        User.objects.lock_active(user.id)  # Or the key could outlive a deletion.
        attempt.remember(match)
        length = timedelta(seconds=seconds or match.turn_seconds)
        for seat in seats:
            add_time(locked, seat, length)
            locked.note(JournalEntry.Kind.TIME_GIVEN, seat=seat, length=length, actor=user)
        return match, False


def add_time(locked: LockedMatch, seat: Seat, length: timedelta) -> None:
    lost_time.spare_banks(locked)
    left = seat.deadline - locked.now if seat.deadline else seat.time_left
    bank = seat_clock.bank_at(locked.match, seat, locked.now)
    if (left or timedelta()) - bank + length > MOST_TIME_LEFT:
        message = _("A seat can have at most {days} days left.").format(days=MOST_TIME_LEFT.days)
        raise Invalid.field("seconds", "max_value", message)
    seat_clock.extend(locked, seat, length, as_of=locked.now)
    notices.withdraw_reminder(seat)
    notices.withdraw_guardians_reminder(seat)
