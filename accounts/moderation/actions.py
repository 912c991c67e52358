"""What staff can do to an account: rename it, unlock its name, and reactivate it."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop as noop

from accounts.contacts import names, ties
from accounts.families import children
from accounts.families import notices as family_notices
from accounts.hints import posting as hints
from accounts.models import ClubmateName, FriendRequest, Friendship, User
from accounts.notifications import outbox
from accounts.notifications.kinds import Kind, Text
from accounts.sign_in import checks, naming
from webapi.problems import Forbidden


class StaffRenamed(Kind):
    name = "staff_action"
    texts = {
        "staff_renamed": Text(
            noop("Staff changed your username"), noop("Staff changed your username to {username}.")
        ),
        "staff_changed_nickname": Text(
            noop("Staff changed your nickname"), noop("Staff changed your nickname to {username}.")
        ),
    }

    username: str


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
        checks.raise_if_any(checks.profile_errors(user))
        naming.hold_former_name(user, username, by_staff=True)
        checks.save(user)
        to = user.username
    hints.post_new_name(user)
    ties.lock([user])
    # Children who were given an old name must not go on seeing it.
    old = [earlier, *user.former_names.values_list("name", flat=True)]
    Friendship.objects.filter(friend=user, name__in=old).update(name=to)
    ClubmateName.objects.filter(clubmate__user=user, name__in=old).update(name=to)
    FriendRequest.objects.filter(asker=user, name_of_asker__in=old).update(name_of_asker=to)
    FriendRequest.objects.filter(child=user, name_of_child__in=old).update(name_of_child=to)
    message = "staff_changed_nickname" if user.is_child else "staff_renamed"
    outbox.post([outbox.new_notice(user, StaffRenamed(to), at=timezone.now(), message=message)])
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
