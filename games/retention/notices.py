"""The warning that an unused account will be erased."""

from datetime import datetime
from functools import partial
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop as noop

from accounts.models import User
from accounts.names.matching import match_key
from accounts.notifications import outbox
from accounts.notifications.kinds import Kind, Text, Wording
from accounts.notifications.letters import Email, Letter
from accounts.notifications.models import Notice

_TEXTS = {
    "account_unused": Text(
        noop("Your unused account will be erased"),
        noop(
            "Your account has not been used for a long time, and will be erased for good after "
            "{until}. To keep it, open the app or sign in before then."
        ),
    ),
    "childs_account_unused": Text(
        noop("Your child's unused account will be erased"),
        noop(
            "The account of {child} has not been used for a long time, and will be erased for good "
            "after {until}. To keep it, open the app as your child, or sign them in, before then."
        ),
    ),
}


class AccountUnused(Kind):
    name = "account_unused"
    texts = _TEXTS
    mediums = ("push",)

    until: datetime
    child: UUID | None = None


class AccountUnusedLetter(Letter):
    """The same by mail. It is a letter, so that it reaches somebody who has unsubscribed."""

    name = "account_unused_letter"
    texts = _TEXTS
    send_within = Kind.send_within  # Thousands may be due at once, and a reset must go first.

    until: datetime
    child: UUID | None = None

    def compose(self, notice: Notice, words: Wording) -> Email | None:
        user, key = notice.user, match_key(notice.address)
        if key != match_key(_address(user, child=self.child)) or not outbox.is_allowed(notice):
            return None
        if key != user.verified_email_key:  # It may be a stranger's, so it is sent no name.
            return Email(words.subject, words.text)
        username = _("Your username is {name}.").format(name=user.username)
        return Email(words.subject, f"{words.text} {username}")


def warn(user: User, *, until: datetime) -> None:
    """Warn a user, or a child's guardians."""
    for reader in _readers(user):
        child = None if reader == user else user.id
        message = "childs_account_unused" if child else "account_unused"
        new = partial(outbox.new_notice, at=timezone.now(), message=message)
        outbox.post([new(reader, AccountUnused(until, child), key=_key(AccountUnused, user))])
        if to := _address(reader, child=child):
            letter = AccountUnusedLetter(until, child)
            outbox.post([new(reader, letter, key=_key(AccountUnusedLetter, user), address=to)])


def withdraw(user: User) -> None:
    for kind in (AccountUnused, AccountUnusedLetter):
        outbox.withdraw_from_all(_key(kind, user))


def everybody_was_warned(user: User) -> bool:
    """Say whether all who should hold the warning do. A new guardian, for one, does not."""
    held = Notice.objects.filter(key=_key(AccountUnused, user), withdrawn=False)
    return {each.id for each in _readers(user)} <= set(held.values_list("user", flat=True))


def _readers(user: User) -> list[User]:
    """Find whom to warn. A child with no active guardian is warned in person."""
    guardians = list(user.guardians().filter(is_active=True)) if user.is_child else []
    return guardians or ([user] if user.is_active else [])


def _address(reader: User, *, child: UUID | None) -> str:
    """Give where to mail a reader. An unproven address, maybe a stranger's, hears of no child."""
    return reader.verified_email or ("" if child else reader.email)


def _key(kind: type[Kind], user: User) -> str:
    return f"{kind.name}/{user.id}"
