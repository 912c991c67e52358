"""The daily list of matches that are waiting on a player."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.notifications import outbox
from accounts.notifications.models import Notice
from accounts.notifications.preferences import DIGEST, Preferences
from games.models import Match, Seat
from games.selectors.loading import with_rosters
from games.services import notices

MOST_LINES = 50


@transaction.atomic
def send_if_due(user_id: UUID) -> None:
    user, now = User.objects.lock(user_id), timezone.now()
    if user.digest_due_at is None or user.digest_due_at > now:
        return
    user.digest_due_at = Preferences.of(user).next_digest(after=now)
    user.save(update_fields=["digest_due_at"])

    waiting = Seat.objects.filter(user=user, deadline__isnull=False).values("match")
    turns = sorted(
        (seat.deadline, notices.name(match, seat))
        for match in with_rosters(Match.objects.filter(id__in=waiting).defer("snapshot"))
        if (seat := match.seat_of(user)) and seat.deadline
    )
    if turns:
        subject = f"{len(turns)} {'match is' if len(turns) == 1 else 'matches are'} waiting for you"
        lines = [f"{name}: by {notices.when(at, user)}" for at, name in turns[:MOST_LINES]]
        text = "\n".join([f"{subject}.", "", *lines])
        outbox.post([Notice(user=user, kind=DIGEST, subject=subject, text=text, created_at=now)])
