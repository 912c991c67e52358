"""The daily list of matches that are waiting on a player. `games.scheduler.digest` posts it."""

from collections.abc import Iterator
from datetime import datetime
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.notifications.kinds import Kind, Reader, Text, Wording
from games.notices.base import AboutAMatch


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
