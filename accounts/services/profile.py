from django.db import transaction

from accounts.models import User
from accounts.notifications import letters
from accounts.services import addresses, checks, sessions
from webapi.problems import Invalid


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
        letters.post(user, "email_changed", to=user.verified_email)
        user.verified_email = ""
    checks.save(user)
    if user.email_key != earlier_claim:
        addresses.ask_for_proof(user, network=network)
    return user
