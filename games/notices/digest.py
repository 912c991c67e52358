"""The daily list of matches that are waiting on a player."""

from collections.abc import Iterator
from datetime import datetime
from operator import attrgetter
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from accounts.notifications import outbox
from accounts.notifications.kinds import Kind, Reader, Text, Wording
from accounts.preferences.choices import Preferences
from games.matches.loading import with_rosters
from games.models import Match, Seat
from games.notices.base import AboutAMatch, match_params

MOST_LINES = 50


class Line(AboutAMatch, kw_only=True):
    deadline: datetime


class Digest(Kind):
    name = "digest"
    texts = {name: Text("", "")}  # Its subject has a plural, so `word` chooses it.
    in_inbox = mail_waits = False
    mediums = ("email",)

    count: int
    matches: list[Line]

    def people(self) -> Iterator[UUID]:
        return (person for line in self.matches for person in line.people())

    def word(self, reader: Reader) -> Wording:
        subject = ngettext(
            "{count} match is waiting for you", "{count} matches are waiting for you", self.count
        ).format(count=self.count)
        lines = [_("{match}: by {deadline}").format(**each.blanks(reader)) for each in self.matches]
        return Wording(subject, "\n".join([f"{subject}.", "", *lines]))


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
