"""Puts notices into words, with names as they are now."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.utils.translation import gettext as _

from accounts.contacts import names
from accounts.models import User
from accounts.models.users import NAME_COLUMNS
from accounts.notifications import kinds
from accounts.notifications.kinds import Kind, Wording
from accounts.notifications.models import Notice
from accounts.preferences.choices import Preferences
from webapi.i18n import languages

logger = logging.getLogger(__name__)


class Batch:
    """Words a list of notices, reading all that they need only once."""

    def __init__(self, notices: Sequence[Notice]) -> None:
        self._contents: dict[int, Kind] = {}
        for notice in notices:
            with suppress(ValueError):
                self._contents[notice.id] = kinds.content(notice)
        ids = {id for content in self._contents.values() for id in content.people()}
        self._people = User.objects.only(*NAME_COLUMNS).in_bulk(ids)
        finders = {content.at_chosen_tables for content in self._contents.values()}
        self._at_chosen_tables = {notice.id for find in finders for notice in find(notices)}

    def word(self, notice: Notice) -> Wording:
        """Word one for its own user, in the active language. A bad one raises `ValueError`."""
        content = self._contents.get(notice.id) or kinds.content(notice)
        return content.word(_Reader(notice, self._people, notice.id in self._at_chosen_tables))


def of(notices: Sequence[Notice]) -> list[Wording]:
    """Word notices for a list, which a bad one must not spoil."""
    batch, worded = Batch(notices), []
    for notice in notices:
        try:
            worded.append(batch.word(notice))
        except (KeyError, ValueError):
            logger.exception("Notice %s cannot be worded.", notice.id)
            worded.append(Wording(text := _("This notice cannot be shown."), text))
    return worded


@dataclass
class _Reader:
    notice: Notice
    people: dict[UUID, User]
    chose_table: bool

    def name(self, person: UUID) -> str:
        if person not in self.people:  # A guest who never played leaves no row.
            return str(names.former(person))
        child = self.notice.params.get("child")
        name = names.seen(
            self.people[person],
            by=self.notice.user,
            chose_table=self.chose_table,
            about=self.people.get(UUID(child)) if child else None,
        )
        return str(name)

    def when(self, moment: datetime) -> str:
        return languages.weekday_and_time(moment.astimezone(Preferences.of(self.notice.user).zone))
