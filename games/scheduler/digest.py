"""The daily list of matches that are waiting on a player."""

from operator import attrgetter
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.notifications import outbox
from accounts.preferences.choices import Preferences
from games.matches.loading import with_rosters
from games.models import Match, Seat
from games.notices.base import match_params
from games.notices.digest import Digest, Line

MOST_LINES = 50


@transaction.atomic
def send_if_due(user_id: UUID) -> None:
    user, now = User.objects.lock(user_id), timezone.now()
    if user.digest_due_at is None or user.digest_due_at > now:
        return
    user.digest_due_at = Preferences.of(user).next_digest(after=now)
    user.save(update_fields=["digest_due_at"])

    waiting = Seat.objects.filter(user=user, deadline__isnull=False).values("match")
    turns = [
        Line(deadline=seat.deadline, **match_params(match, user))
        for match in with_rosters(Match.objects.filter(id__in=waiting).defer("snapshot"))
        if (seat := match.seat_of(user)) and seat.deadline
    ]
    if turns:
        soonest = sorted(turns, key=attrgetter("deadline", "game"))[:MOST_LINES]
        outbox.post([outbox.new_notice(user, Digest(len(turns), soonest), at=now)])
