"""Mail about the account itself. It goes to a named address, whatever the preferences say."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from django.db import transaction
from django.utils import timezone

from accounts import links
from accounts.models import User
from accounts.names import match_key
from accounts.notifications import outbox
from accounts.notifications.models import Notice, ResetRequest

Kind: TypeAlias = Literal["verify_email", "reset_password", "password_changed", "email_changed"]
KINDS = get_args(Kind)
BATCH_SIZE = 200
CLAIMS_MAILED = 10

SUBJECTS: dict[Kind, str] = {
    "verify_email": "Confirm your e-mail address",
    "reset_password": "Choose a new password",
    "password_changed": "Your password was changed",
    "email_changed": "Your account no longer uses this address",
}


@dataclass(frozen=True)
class Letter:
    subject: str
    text: str
    link: str = ""


def post(user: User, kind: Kind, *, to: str) -> None:
    """Its text and its link are made as it is sent, so that no link is ever stored."""
    notice = Notice(user=user, kind=kind, key=_key(user, kind), address=to, subject=SUBJECTS[kind])
    notice.created_at = timezone.now()
    outbox.post([notice])


def withdraw(user: User, kind: Kind) -> None:
    outbox.withdraw([_key(user, kind)])


def request_reset(email_key: str) -> None:
    ResetRequest.objects.create(email_key=email_key)


@transaction.atomic
def answer_reset_requests() -> None:
    requests = ResetRequest.objects.select_for_update(skip_locked=True).order_by("id")
    for request in requests[:BATCH_SIZE]:
        key = request.email_key
        for user in (User.objects.owner(key), *User.objects.claimants(key, CLAIMS_MAILED)):
            if user and user.recovery_key == key:
                post(user, "reset_password", to=user.verified_email or user.email)
        request.delete()


def compose(notice: Notice) -> Letter | None:
    """The letter as things now stand, or `None` if there is nothing left to say."""
    user, key = notice.user, match_key(notice.address)
    owner = User.objects.owner(key)
    match notice.kind:
        case "verify_email" if user.email_key != key or owner == user:
            return None
        case "verify_email" if owner:
            text = (
                f"Somebody gave this address for the account {user.username}, but it already "
                f"belongs to your account {owner.username}. Nothing has changed. If you have "
                "forgotten that account's password, you can reset it."
            )
            return Letter("This address already has an account", text)
        case "verify_email":
            text = (
                f"To use this address for the account {user.username}, open the link within "
                "three days. If that account is not yours, ignore this mail."
            )
            return Letter(notice.subject, text, links.VERIFY_EMAIL.url(user))
        case "reset_password" if user.recovery_key != key or owner not in (user, None):
            return None
        case "reset_password" if (until := user.resets_held_until) and until > timezone.now():
            text = (
                f"The address of the account {user.username} was changed lately, so its password "
                f"cannot be reset before {until:%d %B, %H:%M} UTC. Ask again then."
            )
        case "reset_password":
            text = (
                f"To choose a new password for the account {user.username}, open the link within "
                "an hour. If you did not ask for this, ignore this mail."
            )
            return Letter(notice.subject, text, links.RESET_PASSWORD.url(user))
        case "password_changed":
            text = (
                f"The account {user.username} has a new password, and its other devices are "
                "signed out. If that was not you, reset the password now."
            )
        case _:
            text = (
                f"This address was taken off the account {user.username}. If that was not you, "
                "sign in and change your password now."
            )
    return Letter(notice.subject, text)


def _key(user: User, kind: Kind) -> str:
    return f"{kind}/{user.id}"
