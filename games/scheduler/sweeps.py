"""Finds what is due, and hands it out in bounded batches. All of it is in indexed columns."""

import logging
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db.models import Min, QuerySet
from django.utils import timezone

from accounts.models import Device, User
from games.clocks import outages, room, vacation
from games.models import CatchUp, Match, Seat
from games.models.matches import AWAITS_RATING
from games.notices import digest
from games.scheduler import catch_ups, expiry, health, missing_games, timeouts
from turnpost import subjects
from webapi import database
from webapi.observability import logs
from webapi.problems import Unavailable

logger = logging.getLogger(__name__)

SWEEP_SIZE = 5000
BATCH_SIZE = 100
PUT_OFF_USER = timedelta(minutes=30)

Dispatch = Callable[[list[UUID]], object]


def sweep_matches(dispatch: Dispatch) -> None:
    outages.note_sweep()
    if outages.is_ongoing(now := timezone.now()):
        logger.warning("The clocks are held. %s", health.why_clocks_are_held(now))
        return
    matches = Match.objects.exclude(retry_at__gt=now)
    seats = Seat.objects.exclude(match__retry_at__gt=now)
    for batch in _batches(
        *((each & matches).values_list("id", flat=True) for each in missing_games.due()),
        _due(matches, "due_at", "id"),
        _due(matches, "pause_due_at", "id"),
        _due(matches, "call_off_due_at", "id"),
        _due(seats, "deadline", "match"),
        _due(seats, "remind_at", "match"),
        _due(matches.filter(AWAITS_RATING), "ended_at", "id"),
        (outages.seats_owed() & seats).order_by("deadline").values_list("match", flat=True),
    ):
        dispatch(batch)


def sweep_people(dispatch: Dispatch) -> None:
    """Hand out the users who have something due, and then do every subject's chores."""
    now = timezone.now()
    users = User.objects.exclude(retry_at__gt=now)
    devices = Device.objects.exclude(user__retry_at__gt=now)
    due = [_due(users, name, "id") for name in ("vacation_until", "digest_due_at", "expires_at")]
    left = _due(CatchUp.objects.exclude(user__retry_at__gt=now), "due_at", "user")
    for batch in _batches(left, *due, _due(devices, "expires_at", "user")):
        dispatch(batch)
    for subject in subjects.installed():
        for chore in subject.chores:
            database.run_alone(chore)


def process_matches(match_ids: Sequence[UUID]) -> None:
    """Apply what is due in these matches. One that fails is put off, and holds up no other."""
    outages.note_sweep()  # A backlog keeps the next sweep waiting, and is not an outage.
    for match_id in match_ids:
        try:
            timeouts.apply_due(match_id)
        except Exception as error:
            if room.hold_clocks_if_lacking(error):
                return  # It is no fault of the match's, and the next sweep logs it.
            logger.exception("The clock failed on match %s, which is put off.", match_id)
            timeouts.retry_later(match_id)


def process_people(user_ids: Sequence[UUID]) -> None:
    outages.note_sweep()
    for user in User.objects.filter(id__in=user_ids):
        for task in _tasks_due(user):
            try:
                task(user.id)
            except (*database.OUTAGES, Unavailable) as error:
                logger.warning(
                    "User %s waits for the next sweep. %s", user.id, logs.describe(error)
                )
            except Exception:
                logger.exception("The scheduler failed on user %s, who is put off.", user.id)
                User.objects.filter(id=user.id).update(retry_at=timezone.now() + PUT_OFF_USER)


def _tasks_due(user: User) -> list[Callable[[UUID], None]]:
    """List the tasks that are due for a user. Each looks again under the user's lock."""
    due_at = {
        catch_ups.finish_due: user.catch_ups.aggregate(at=Min("due_at"))["at"],
        expiry.expire_devices: user.devices.aggregate(at=Min("expires_at"))["at"],
        vacation.end_if_over: user.vacation_until,
        digest.send_if_due: user.digest_due_at,
        expiry.expire_guest: user.expires_at,
    }
    return [task for task, at in due_at.items() if at and at <= timezone.now()]


def _due(rows: QuerySet[Any], column: str, key: str) -> Any:
    due = rows.filter(**{f"{column}__lte": timezone.now()})
    return due.order_by(column).values_list(key, flat=True)


def _batches(*queries: Any) -> Iterator[list[UUID]]:
    ids = list(dict.fromkeys(id for query in queries for id in query[:SWEEP_SIZE]))
    for start in range(0, len(ids), BATCH_SIZE):
        yield ids[start : start + BATCH_SIZE]
