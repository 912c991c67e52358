from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.notifications import outbox
from accounts.notifications.models import Notice
from accounts.services import addresses, checks, sessions
from webapi.problems import Forbidden, Invalid


@transaction.atomic
def update(*, user: User, username: str | None, email: str | None, network: str) -> User:
    """Change the fields that are not `None`. A verified address holds until the new one is."""
    user = sessions.lock_active(user.id)
    if email and email.strip() and user.is_guest:
        raise Invalid.field("email", "invalid", "A guest has no address. Upgrade the account.")
    earlier_claim = user.email_key
    user.username = user.username if username is None else username
    user.email = user.email if email is None else email
    checks.require_none(checks.profile_errors(user))
    if user.verified_email and not user.email:
        addresses.warn_earlier_address(user, user.verified_email)
        user.verified_email = ""
    checks.save(user)
    if user.email_key != earlier_claim:
        addresses.ask_for_proof(user, network=network)
    return user


@transaction.atomic
def rename(user_id: UUID, *, to: str) -> None:
    """For staff. The user is told."""
    user = _lock_unerased(user_id)
    user.username = to
    checks.require_none(checks.profile_errors(user))
    checks.save(user)
    subject = "Staff changed your username"
    notice = Notice(user=user, kind="staff_action", subject=subject, created_at=timezone.now())
    notice.text = f"{subject} to {user.username}."
    outbox.post([notice])


@transaction.atomic
def reactivate(user_id: UUID) -> None:
    user = _lock_unerased(user_id)
    user.is_active = True
    user.save(update_fields=["is_active"])


def _lock_unerased(user_id: UUID) -> User:
    if (user := User.objects.lock(user_id)).erased_at:
        raise Forbidden("This account has been erased.")
    return user
