"""A vacation stops a player's clocks in every match that allows it."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.preferences.choices import Preferences
from games.clocks.pause import stop_or_start_clocks
from games.matches import catch_up, hints
from games.matches.catch_up import Steps
from games.matches.change import LockedMatch
from games.matches.loading import LIVE_SEAT
from games.models import CatchUp, JournalEntry, Seat, Vacation
from games.notices import pauses as notices
from webapi.i18n import languages
from webapi.problems import Invalid

VACATION_ALLOWANCE = timedelta(days=30)
YEAR = timedelta(days=365)


def begin(*, user_id: UUID, until: datetime) -> User:
    """Go on vacation, or move the end of the present one."""
    with transaction.atomic():
        user, now = User.objects.lock_active(user_id), timezone.now()
        if until <= now:
            raise Invalid.field("until", "min_value", _("Expected a time in the future."))
        _end_charge(user, now)
        latest = now + vacation_left(viewer=user, now=now)
        if until > latest:
            when = languages.weekday_and_time(latest.astimezone(Preferences.of(user).zone))
            message = _("Your allowance lasts until {time}.").format(time=when)
            raise Invalid.field("until", "max_value", message)
        Vacation.objects.create(user=user, start=now, end=until)
        job = _set(user, until)
        notices.vacation_began(user)
    catch_up.try_to_run(job, steps(job))
    return user


def come_back(*, user_id: UUID) -> None:
    with transaction.atomic():
        if not (user := User.objects.lock(user_id)).vacation_until:
            return
        _end_charge(user, timezone.now())
        job = _set(user, None)
    catch_up.try_to_run(job, steps(job))


def end_if_over(user_id: UUID) -> None:
    with transaction.atomic():
        user, now = User.objects.lock(user_id), timezone.now()
        if not (user.vacation_until and user.vacation_until <= now):
            return
        job = _set(user, None)
        notices.vacation_ended(user, now=now)
    catch_up.run(job, steps(job))


def steps(job: CatchUp) -> Steps:
    seats = Seat.objects.filter(LIVE_SEAT, user=job.user_id, match__allows_vacation=True)
    most_urgent_first = seats.order_by(F("deadline").asc(nulls_last=True))
    return catch_up.each_match(most_urgent_first.values_list("match", flat=True), apply_to_clocks)


def apply_to_clocks(locked: LockedMatch) -> None:
    """Stop or restart a match's clocks, to suit its players' vacations."""
    locked.unsaved.looks_different = True
    before = [(seat, bool(seat.deadline)) for seat in locked.match.roster]
    stop_or_start_clocks(locked)
    for seat, was_running in before:
        if was_running and not seat.deadline:
            locked.note(JournalEntry.Kind.VACATION_BEGAN, seat=seat)
        elif seat.deadline and not was_running:
            locked.note(JournalEntry.Kind.VACATION_ENDED, seat=seat)


def vacation_left(*, viewer: User, now: datetime) -> timedelta:
    """Return the allowance, less what was taken in the last year and what is booked."""
    since = now - YEAR
    taken = (each.end - max(each.start, since) for each in viewer.vacations.filter(end__gt=since))
    return VACATION_ALLOWANCE - sum(taken, timedelta())


def _end_charge(user: User, now: datetime) -> None:
    user.vacations.filter(end__gt=now).update(end=now)


def _set(user: User, until: datetime | None) -> CatchUp:
    user.vacation_until = until
    user.save(update_fields=["vacation_until"])
    hints.post_new_vacation(user)
    return catch_up.begin(user, CatchUp.Kind.VACATION)
