"""Asking for a password reset. A request's time must not show whether an address is known."""

from django.db import transaction

from accounts.models import User
from accounts.notifications.models import ResetRequest
from accounts.sending import queue
from accounts.sign_in import account_emails

BATCH_SIZE = 200
CLAIMS_MAILED = 10


def request(email_key: str) -> None:
    ResetRequest.objects.create(email_key=email_key)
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
