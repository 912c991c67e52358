"""Asking for a password reset. A request's time must not show whether an address is known."""

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names.matching import match_key, tidy
from accounts.notifications import letters
from accounts.notifications.models import ResetRequest
from accounts.sending import queue
from accounts.sign_in import account_emails, limits
from webapi.problems import Invalid

BATCH_SIZE = 200
CLAIMS_MAILED = 10


def request(*, email: str, network: str) -> None:
    """Ask for a reset, with the same work for any address. The scheduler looks for its account."""
    letters.require_mail()
    try:
        validate_email(tidy(email))
    except ValidationError:
        raise Invalid.field("email", "invalid", _("Expected an e-mail address.")) from None
    with limits.mailing(email, network=network), limits.RESETS.spending(by=match_key(email)):
        ResetRequest.objects.create(email_key=match_key(email))
        queue.wake_after_commit()


def answer_requests() -> None:
    if not ResetRequest.objects.exists():  # On SQLite, a transaction would take the write lock.
        return
    with transaction.atomic():
        requests = ResetRequest.objects.select_for_update(skip_locked=True).order_by("id")
        for each in requests[:BATCH_SIZE]:
            _answer(each)


def _answer(request: ResetRequest) -> None:
    key = request.email_key
    found = (User.objects.owner(key), *User.objects.claimants(key, CLAIMS_MAILED))
    # Under each one's lock, or a deletion could miss the address in the notice.
    free = User.objects.select_for_update(no_key=True, skip_locked=True)
    users = list(free.filter(id__in=[user.id for user in found if user]).order_by("created_at"))
    if len(users) < len(set(found) - {None}):
        return  # The next sweep answers it.
    for user in users:
        if user.recovery_key == key:
            account_emails.ResetPassword().post(user, to=user.verified_email or user.email)
    request.delete()
