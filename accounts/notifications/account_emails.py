"""Mail about the account itself. It goes to a named address, whatever the preferences say."""

from dataclasses import dataclass
from datetime import UTC
from typing import Literal, TypeAlias, get_args

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import links
from accounts.models import User
from accounts.names import match_key
from accounts.notifications import outbox, staff_emails
from accounts.notifications.models import Notice, ResetRequest
from webapi import languages

Kind: TypeAlias = Literal["verify_email", "reset_password", "password_changed", "email_changed"]
KINDS = get_args(Kind)
BATCH_SIZE = 200
CLAIMS_MAILED = 10

SUBJECTS: dict[Kind, str] = {
    "verify_email": gettext_noop("Confirm your e-mail address"),
    "reset_password": gettext_noop("Choose a new password"),
    "password_changed": gettext_noop("Your password was changed"),
    "email_changed": gettext_noop("Your account no longer uses this address"),
}


@dataclass(frozen=True)
class AccountEmail:
    subject: str
    text: str
    link: str = ""
    not_me: str = ""
    """A link that takes the address off the account."""


def post(user: User, kind: Kind, *, to: str) -> None:
    """Its text and its link are made as it is sent, so that no link is ever stored."""
    notice = Notice(user=user, kind=kind, key=_key(user, kind), address=to, subject=SUBJECTS[kind])
    notice.created_at = timezone.now()
    outbox.post([notice])


def withdraw(user: User, kind: Kind) -> None:
    outbox.withdraw(user, _key(user, kind))


def request_reset(email_key: str) -> None:
    ResetRequest.objects.create(email_key=email_key)


@transaction.atomic
def answer_reset_requests() -> None:
    requests = ResetRequest.objects.select_for_update(skip_locked=True).order_by("id")
    for request in requests[:BATCH_SIZE]:
        key = request.email_key
        found = (User.objects.owner(key), *User.objects.claimants(key, CLAIMS_MAILED))
        # Under each one's lock, or a deletion could miss the address in the notice.
        free = User.objects.select_for_update(no_key=True, skip_locked=True)
        users = list(free.filter(id__in=[user.id for user in found if user]).order_by("created_at"))
        if len(users) < len(set(found) - {None}):
            continue  # The next sweep answers it.
        for user in users:
            if user.recovery_key == key:
                post(user, "reset_password", to=user.verified_email or user.email)
        request.delete()


def compose(notice: Notice) -> AccountEmail | None:
    """The email as things now stand, or `None` if there is nothing left to say."""
    user, key = notice.user, match_key(notice.address)
    owner = User.objects.owner(key)
    # Anybody can give any address, so one that is not verified is sent no user's text.
    own = _("the account {name}").format(name=user.username)
    unnamed = _("a {service} account").format(service=settings.TURNPOST_OPERATOR.name)
    blanks = {"account": own if owner == user else unnamed}
    subject, link = _(notice.subject), ""
    not_me = links.NOT_ME.url(user) if notice.kind == "verify_email" else ""
    match notice.kind:
        case staff_emails.KIND:
            return AccountEmail(notice.subject, notice.text, staff_emails.link())
        case "verify_email" if user.email_key != key or owner == user:
            return None
        case "verify_email" if owner:
            subject, blanks["owner"] = _("This address already has an account"), owner.username
            text = _(
                "Somebody gave this address for {account}, but it already "
                "belongs to your account {owner}. Nothing has changed. If you have "
                "forgotten that account's password, you can reset it."
            )
        case "verify_email":
            link = links.VERIFY_EMAIL.url(user)
            text = _(
                "To use this address for {account}, open the link within "
                "three days. You will need that account's password, or its app."
            )
        case "reset_password" if user.recovery_key != key or owner not in (user, None):
            return None
        case "reset_password" if (until := user.resets_held_until) and until > timezone.now():
            blanks["time"] = languages.day_and_time(until.astimezone(UTC))
            text = _(
                "The address of {account} was changed lately, so its password "
                "cannot be reset before {time}. Ask again then."
            )
        case "reset_password":
            link = links.RESET_PASSWORD.url(user)
            text = _(
                "To choose a new password for {account}, open the link within "
                "an hour. If you did not ask for this, ignore this mail."
            )
        case "password_changed":
            text = _(
                "The password of {account} was changed, and its other devices are "
                "signed out. If that was not you, reset the password now."
            )
        case _:
            text = _(
                "This address was taken off {account}. If that was not you, "
                "sign in and change your password now."
            )
    return AccountEmail(subject, text.format(**blanks), link, not_me)


def _key(user: User, kind: Kind) -> str:
    return f"{kind}/{user.id}"
