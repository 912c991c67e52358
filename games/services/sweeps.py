"""Finds what is due, and hands it out in bounded batches. All of it is in indexed columns."""

import logging
from collections.abc import Callable, Iterator, Sequence
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Device, User
from games.models import Match, Seat
from games.services import clock, digest, expiry, outages, vacation

logger = logging.getLogger(__name__)

SWEEP_SIZE = 5000
BATCH_SIZE = 100

Dispatch = Callable[[list[UUID]], object]


def sweep_matches(dispatch: Dispatch) -> None:
    outages.beat()
    now = timezone.now()
    seats = Seat.objects.exclude(match__put_off_until__gt=now)
    for batch in _batches(
        _due(Match.objects.exclude(put_off_until__gt=now), "due_at", "id"),
        _due(seats, "deadline", "match"),
        _due(seats, "remind_at", "match"),
        (outages.seats_owed() & seats).order_by("deadline").values_list("match", flat=True),
    ):
        dispatch(batch)


def sweep_people(dispatch: Dispatch) -> None:
    users = User.objects.all()
    due = [_due(users, name, "id") for name in ("vacation_until", "digest_due_at", "expires_at")]
    for batch in _batches(*due, _due(Device.objects.all(), "expires_at", "user")):
        dispatch(batch)


def attend_matches(match_ids: Sequence[UUID]) -> None:
    """One that fails is put off, and holds up no other."""
    for match_id in match_ids:
        try:
            clock.attend(match_id)
        except Exception:
            logger.exception("The clock failed on match %s, which is put off.", match_id)
            clock.put_off(match_id)


def attend_people(user_ids: Sequence[UUID]) -> None:
    for user_id in user_ids:
        try:
            _attend_person(user_id)
        except Exception:
            logger.exception("The scheduler failed on user %s, and will try again.", user_id)


def _attend_person(user_id: UUID) -> None:
    """Each of these looks again under the user's lock."""
    now = timezone.now()
    if Device.objects.filter(user=user_id, expires_at__lte=now).exists():
        expiry.expire_devices(user_id)
    for user in User.objects.filter(id=user_id):
        if user.vacation_until and user.vacation_until <= now:
            vacation.end_if_over(user_id)
        if user.digest_due_at and user.digest_due_at <= now:
            digest.send_if_due(user_id)
        if user.expires_at and user.expires_at <= now:
            expiry.expire_guest(user_id)


def _due(rows: QuerySet[Any], column: str, key: str) -> Any:
    due = rows.filter(**{f"{column}__lte": timezone.now()})
    return due.order_by(column).values_list(key, flat=True)


def _batches(*queries: Any) -> Iterator[list[UUID]]:
    ids = list(dict.fromkeys(id for query in queries for id in query[:SWEEP_SIZE]))
    for start in range(0, len(ids), BATCH_SIZE):
        yield ids[start : start + BATCH_SIZE]
        # The built-in scheduler does each batch itself, and a long sweep is not an outage.
        outages.beat()
