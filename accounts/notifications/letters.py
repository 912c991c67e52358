"""Mail to a named address, which goes whatever the preferences say."""

from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.notifications import outbox
from accounts.notifications.kinds import Kind, Wording
from accounts.notifications.models import Notice
from webapi.problems import Forbidden


class Email(NamedTuple):
    subject: str
    text: str
    link: str = ""
    not_me: str = ""
    """A link that takes the address off the account."""


class Letter(Kind):
    """A mail about an account. Staff and exports see its `texts`, so only the mail has links."""

    in_inbox = mail_waits = False
    mediums = ("email",)
    send_within = timedelta(minutes=1)

    def post(self, user: User, *, to: str, message: str = "") -> None:
        now, key = timezone.now(), self.key(user)
        outbox.post([outbox.new_notice(user, self, at=now, message=message, key=key, address=to)])

    @classmethod
    def key(cls, user: User) -> str:
        return f"{cls.name}/{user.id}"

    def compose(self, notice: Notice, words: Wording) -> Email | None:
        """Write the mail as things now stand, or give `None` if it is no longer true."""
        return Email(words.subject, words.text)


def require_mail() -> None:
    """Refuse somebody who asks for a mail that would never come."""
    if not settings.TURNPOST_SENDS_MAIL:
        raise Forbidden(_("This server sends no mail. Ask the people who run it for help."))
