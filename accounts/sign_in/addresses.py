"""Verifying an address, which is only a claim until then. Nothing here tells who else has it."""

from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.notifications import letters
from accounts.sign_in import account_emails, limits, links
from webapi.problems import Invalid

RESET_HOLD = timedelta(days=3)


def ask_for_proof(user: User, *, network: str) -> None:
    if user.email and not user.email_is_verified:
        with limits.mailing(user.email, network=network), limits.MAILS.spending(by=user.id):
            account_emails.VerifyEmail().post(user, to=user.email)


@transaction.atomic
def ask_again(*, user: User, network: str) -> None:
    letters.require_mail()
    user = User.objects.lock_active(user.id)
    if not user.email:
        raise Invalid.field("email", "required", _("You have no address. Set one first."))
    ask_for_proof(user, network=network)


def verify(*, token: str, caller: User | None, password: str | None, network: str) -> User:
    """Verify an address, given its link and the account's token or password.

    The link alone shows only who reads that mail, and the address may have been mistyped.
    """
    if (user := links.VERIFY_EMAIL.user_of(token)) != caller:
        _check_password(user, password, network=network)
    with transaction.atomic():
        user = links.VERIFY_EMAIL.user_of(token, lock=True)
        if not accept_claim(user):
            # Only somebody who can read the address's mail gets this far.
            raise Invalid.field("token", "taken", _("Another account has verified this address."))
    return user


@transaction.atomic
def disown(*, token: str) -> None:
    """Take an address off an account, for its owner, who says that the account is not theirs."""
    user = links.NOT_ME.user_of(token, lock=True)
    user.email = user.verified_email
    user.save()


def accept_claim(user: User) -> bool:
    """Make a locked user's address theirs, unless it is another account's."""
    earlier, user.verified_email = user.verified_email, user.email
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        user.refresh_from_db()
        return False
    if earlier:
        warn_earlier_address(user, earlier)
    return True


def warn_earlier_address(user: User, address: str) -> None:
    """Tell the old address of the change, and give its owner time to act before any reset."""
    user.resets_held_until = timezone.now() + RESET_HOLD
    user.save(update_fields=["resets_held_until"])
    account_emails.EmailChanged().post(user, to=address)


def _check_password(user: User, password: str | None, *, network: str) -> None:
    if not user.has_usable_password():
        message = _("This account has no password. Open the link in the app, signed in to it.")
        raise Invalid.field("password", "required", message)
    if not password:
        raise Invalid.field("password", "required", _("Give your password."))
    # Under a name of its own, so that a stranger's guesses stop none of the owner's sign-ins.
    with limits.logging_in(f"link/{user.id}", network=network, failure=Invalid):
        if not user.check_password(password):
            raise Invalid.field("password", "wrong", _("That is not your password."))
