"""Mail about the account itself. Its links are made as it is sent, so that none is ever stored."""

from datetime import UTC, timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop as noop

from accounts.models import User
from accounts.names.matching import match_key
from accounts.notifications.kinds import Text, Wording
from accounts.notifications.letters import Email, Letter
from accounts.notifications.models import Notice
from accounts.sign_in import links
from webapi.i18n import languages


def _only_a_subject(message: str, subject: str) -> dict[str, Text]:
    return {message: Text(subject, subject)}


class VerifyEmail(Letter):
    name = "verify_email"
    texts = _only_a_subject(name, noop("Confirm your e-mail address"))

    def compose(self, notice: Notice, words: Wording) -> Email | None:
        user, owner = notice.user, _owner(notice)
        if user.email_key != match_key(notice.address) or owner == user:
            return None
        account, not_me = _account(notice), links.NOT_ME.url(user)
        if owner:
            text = _(
                "Somebody gave this address for {account}, but it already "
                "belongs to your account {owner}. Nothing has changed. If you have "
                "forgotten that account's password, you can reset it."
            ).format(account=account, owner=owner.username)
            return Email(_("This address already has an account"), text, not_me=not_me)
        text = _(
            "To use this address for {account}, open the link within "
            "three days. You will need that account's password, or its app."
        ).format(account=account)
        return Email(words.subject, text, links.VERIFY_EMAIL.url(user), not_me)


class ResetPassword(Letter):
    """The mail with a link that resets a password. It is withdrawn when the password changes."""

    name = "reset_password"
    texts = _only_a_subject(name, noop("Choose a new password"))
    send_within = timedelta()

    def compose(self, notice: Notice, words: Wording) -> Email | None:
        user, account = notice.user, _account(notice)
        if user.recovery_key != match_key(notice.address) or _owner(notice) not in (user, None):
            return None
        if (until := user.resets_held_until) and until > timezone.now():
            text = _(
                "The address of {account} was changed lately, so its password "
                "cannot be reset before {time}. Ask again then."
            ).format(account=account, time=languages.day_and_time(until.astimezone(UTC)))
            return Email(words.subject, text)
        text = _(
            "To choose a new password for {account}, open the link within "
            "an hour. If you did not ask for this, ignore this mail."
        ).format(account=account)
        return Email(words.subject, text, links.RESET_PASSWORD.url(user))


class PasswordChanged(Letter):
    name = "password_changed"
    texts = _only_a_subject(name, noop("Your password was changed"))

    def compose(self, notice: Notice, words: Wording) -> Email:
        text = _(
            "The password of {account} was changed, and its other devices are "
            "signed out. If that was not you, reset the password now."
        )
        return Email(words.subject, text.format(account=_account(notice)))


class EmailChanged(Letter):
    name = "email_changed"
    texts = _only_a_subject(name, noop("Your account no longer uses this address"))

    def compose(self, notice: Notice, words: Wording) -> Email:
        text = _(
            "This address was taken off {account}. If that was not you, "
            "sign in and change your password now."
        )
        return Email(words.subject, text.format(account=_account(notice)))


def _owner(notice: Notice) -> User | None:
    return User.objects.owner(match_key(notice.address))


def _account(notice: Notice) -> str:
    """Describe the account. Anybody can give any address, so an unverified one is sent no name."""
    if notice.user.verified_email_key == match_key(notice.address):
        return _("the account {name}").format(name=notice.user.username)
    return _("a {service} account").format(service=settings.TURNPOST_OPERATOR.name)
