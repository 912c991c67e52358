"""Leaves only an anonymous row of an account, for the matches that it played in."""

from collections.abc import Collection, Iterator
from datetime import datetime

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import Q

from accounts.contacts import ties
from accounts.devices import sessions
from accounts.friends import friends
from accounts.hints import posting as hints
from accounts.me import erasure_record
from accounts.models import (
    Block,
    FamilyCode,
    FriendRefusal,
    FriendRequest,
    Friendship,
    Identity,
    Revision,
    User,
)
from accounts.notifications import outbox
from accounts.notifications.models import ResetRequest
from accounts.staff import forgetting, second_factor
from webapi.i18n import languages
from webapi.routing.paging import in_batches

RENAMED = "Renamed"
"""It starts the entries in the admin's history that hold a user's names."""


def erase(users: Collection[User], *, now: datetime) -> None:
    """Erase locked users. Their notices can be many, and are left to `delete_notices`."""
    ties.lock(users)
    forgetting.forget_names(users)
    for user in users:
        _erase(user, now=now)
    erasure_record.add_on_commit([user.id for user in users])


def _erase(user: User, *, now: datetime) -> None:
    sessions.sign_out_all(user=user)
    Block.objects.filter(Q(user=user) | Q(blocked=user)).delete()
    Friendship.objects.filter(Q(user=user) | Q(friend=user)).delete()
    for request in FriendRequest.objects.filter(Q(child=user) | Q(asker=user)):
        friends.drop_request(request.child, request.asker)
    FriendRefusal.objects.filter(Q(user=user) | Q(other=user)).delete()
    FamilyCode.objects.filter(child=user).delete()
    ResetRequest.objects.filter(email_key=user.verified_email_key).delete()
    # Reports stay, with no name, so that leaving does not hide one from staff.
    user.reports.update(username="")
    user.reports_made.update(reporter=None)
    user.report_ties.all().delete()
    Revision.objects.filter(user=user).delete()
    Identity.unlink(user.identities.all())
    user.former_names.all().delete()
    second_factor.remove(user)
    user.groups.clear()
    user.user_permissions.clear()

    # A new instance, so that a field which is added later is blanked too.
    name = f"Former player #{user.id.hex[:12]}"
    nobody = User(id=user.id, username=name, is_active=False, created_at=now, erased_at=now)
    nobody.seen_language = languages.ENGLISH
    nobody.set_unusable_password()
    nobody.save(force_update=True)
    history = LogEntry.objects.filter(object_id=str(user.id))
    history.update(object_repr=name)
    history.filter(change_message__startswith=RENAMED).update(change_message=f"{RENAMED}.")
    hints.post_new_name(nobody)


def delete_notices(user: User) -> Iterator[None]:
    """It yields after each transaction."""
    for batch in in_batches(user.notices.order_by("id"), 500):
        with transaction.atomic():
            outbox.delete(batch)
        yield
