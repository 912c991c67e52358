"""What every channel does before it sends a notice: check it again, and word it."""

from abc import abstractmethod
from collections.abc import Sequence
from datetime import timedelta
from typing import ClassVar

from django.db.models import QuerySet
from django.utils import timezone

from accounts.contacts import names
from accounts.notifications import kinds, outbox, quiet_hours, wording
from accounts.notifications.kinds import Medium, Wording
from accounts.notifications.models import Delivery, Notice
from accounts.preferences import language
from accounts.preferences.choices import Preferences
from accounts.sending.outcomes import Held, Needless, Undeliverable
from accounts.sending.sender import Send, Sender
from webapi.i18n import languages

UNTRUE = "It is no longer true."
NO_ADDRESS = "The address is gone."


class Channel(Sender[Delivery]):
    medium: ClassVar[Medium]
    owner = "notice__user"
    waits = [timedelta(seconds=30 * 2**n) for n in range(9)]  # About four hours.

    def rows(self) -> QuerySet[Delivery]:
        return Delivery.objects.filter(channel=self.name).select_related("notice__user")

    def prepare(self, rows: Sequence[Delivery]) -> list[Send | Exception]:
        names.read_ahead([row.notice.user for row in rows])
        batch = wording.Batch([row.notice for row in rows])
        sends: list[Send | Exception] = []
        for row in rows:
            try:
                self._check(notice := row.notice)
                with languages.override(kinds.of(notice).language or language.of(notice.user)):
                    sends.append(self.write(row, batch.word(notice)))
            except (Held, Needless, Undeliverable) as outcome:
                sends.append(outcome)
        return sends

    @abstractmethod
    def write(self, delivery: Delivery, words: Wording) -> Send:
        """Make the message, in the active language. It may raise one of `outcomes`."""

    def _check(self, notice: Notice) -> None:
        if notice.withdrawn:
            raise Needless(UNTRUE)
        if not notice.user.is_active:
            raise Needless("The account is closed.")
        if notice.address:
            return
        if not outbox.is_allowed(notice):
            raise Needless("It may no longer reach them.")
        preferences = Preferences.of(notice.user)
        if not preferences.wants(kinds.of(notice), self.medium):
            raise Needless("It is no longer wanted.")
        if morning := quiet_hours.held_until(notice, preferences, timezone.now()):
            raise Held(Delivery.HELD, until=morning)
