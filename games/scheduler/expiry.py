"""Removes guests and tokens that have gone unused."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone

from accounts.devices import sessions
from accounts.models import User
from accounts.sign_in.signup import GUEST_LIFE
from games.matches import catch_up, loading
from games.models import Match
from games.players import deletion

LOOK_AGAIN = timedelta(days=90)
"""When to check again on a token that a match keeps alive. It is longer than any turn."""


@transaction.atomic
def expire_devices(user_id: UUID) -> None:
    """Sign out unused devices, but never the last one used while a match is live."""
    user, now = User.objects.lock(user_id), timezone.now()
    playing = loading.live_seats(viewer=user).exists()
    sessions.expire_unused(user, now=now, keep_last_until=now + LOOK_AGAIN if playing else None)


def expire_guest(user_id: UUID) -> None:
    with transaction.atomic():
        user, now = User.objects.lock(user_id), timezone.now()
        if user.expires_at is None or user.expires_at > now:
            return
        seen = user.devices.aggregate(at=Max("last_seen_at"))["at"] or user.created_at
        has_match = user.seats.filter(Q(match__version__gt=0) | Q(match__ended_at=None)).exists()
        user.expires_at = (now if has_match else seen) + GUEST_LIFE
        if user.expires_at > now:
            user.save(update_fields=["expires_at"])
            return
        [job] = deletion.begin_erasure(user_id)
    catch_up.run(job, deletion.steps(job))
    # A lobby that never started still needs its anonymous host and seats, and a league its row.
    needed_by = (user.seats, Match.objects.filter(host=user), user.league_entries)
    if not any(rows.exists() for rows in needed_by):
        user.delete()
