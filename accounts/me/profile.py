from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.contacts import names, ties
from accounts.devices import sessions
from accounts.families import children
from accounts.families import notices as family_notices
from accounts.hints import posting as hints
from accounts.models import Device, FriendRequest, Friendship, User
from accounts.moderation import notices
from accounts.sign_in import addresses, checks, naming, passwords
from webapi.problems import Forbidden, Invalid


@transaction.atomic
def update(
    *, device: Device, username: str | None, email: str | None, password: str | None, network: str
) -> User:
    """Change the fields that are not `None`. A verified address holds until the new one is."""
    user = sessions.lock_active(device.user_id)
    if email and email.strip() and user.is_guest:
        raise Invalid.field("email", "invalid", _("A guest has no address. Upgrade the account."))
    earlier_name, earlier_claim = user.username, user.email_key
    user.username = user.username if username is None else username
    user.email = user.email if email is None else email
    checks.require_none(checks.profile_errors(user))
    if user.email_key != earlier_claim:
        passwords.guard_way_in(device, password)  # A new address can reset the password.
    naming.follow_choice(user, earlier=earlier_name, is_rename=True)
    if user.verified_email and not user.email:
        addresses.warn_earlier_address(user, user.verified_email)
        user.verified_email = ""
    checks.save(user)
    if user.email_key != earlier_claim:
        addresses.ask_for_proof(user, network=network)
    return user


@transaction.atomic
def accept_terms(*, user: User, version: str) -> User:
    if not (present := settings.TURNPOST_TERMS_VERSION):
        raise Invalid.field("version", "invalid", "This server has no terms to accept.")
    if version.strip() != present:
        raise Invalid.field("version", "invalid", f"The present version is {present}.")
    if (user := sessions.lock_active(user.id)).terms_version != present:
        user.terms_version, user.terms_accepted_at = present, timezone.now()
        user.save(update_fields=["terms_version", "terms_accepted_at"])
    return user


@transaction.atomic
def rename(user_id: UUID, *, to: str) -> User:
    """Give a user a name from staff, which is theirs until it is unlocked. They are told.

    A child gets it as their nickname, and keeps their generated username.
    """
    user = _lock_unerased(user_id)
    earlier, user.name_locked = names.offered(user), True
    if user.is_child:
        to = user.nickname = children.checked_nickname(to, field="username")
        user.save()
        family_notices.tell(user.guardians(), "staff_renamed_child", child=user.id)
    else:
        username, user.username, user.looks_taken = user.username, to, False
        checks.require_none(checks.profile_errors(user))
        naming.hold(user, username, by_staff=True)
        checks.save(user)
        to = user.username
    hints.post_new_name(user)
    ties.lock([user])
    # Children who were given an old name must not go on seeing it.
    old = [earlier, *user.former_names.values_list("name", flat=True)]
    Friendship.objects.filter(friend=user, name__in=old).update(name=to)
    FriendRequest.objects.filter(asker=user, name_of_asker__in=old).update(name_of_asker=to)
    FriendRequest.objects.filter(child=user, name_of_child__in=old).update(name_of_child=to)
    notices.renamed(user, to=to)
    return user


@transaction.atomic
def unlock_name(user_id: UUID) -> None:
    user = User.objects.lock(user_id)
    user.name_locked = False
    user.save(update_fields=["name_locked"])
    hints.post_new_name(user)  # The filter judges it again.


@transaction.atomic
def reactivate(user_id: UUID) -> None:
    user = _lock_unerased(user_id)
    user.is_active = True
    user.save(update_fields=["is_active"])
    hints.post([user.id], resync=True)  # They were sent none while they were inactive.


def _lock_unerased(user_id: UUID) -> User:
    if (user := User.objects.lock(user_id)).erased_at:
        raise Forbidden("This account has been erased.")
    return user
