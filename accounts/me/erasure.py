"""Erases an account. Only an anonymous row is left, for the matches that it played in."""

from collections.abc import Collection
from datetime import datetime

from django.contrib.admin.models import LogEntry

from accounts.contacts import ties
from accounts.hints import posting as hints
from accounts.me import erasure_record
from accounts.models import User
from accounts.staff import forgetting
from turnpost import subjects
from webapi.i18n import languages

RENAMED = "Renamed"
"""The first word of the entries in the admin's history that hold a user's names."""


def erase(users: Collection[User], *, now: datetime) -> None:
    """Erase locked users. What can wait is left to each subject's `erase`."""
    ties.lock(users)
    forgetting.forget_names(users)
    for user in users:
        _erase(user, now=now)
    erasure_record.add_on_commit([user.id for user in users])


def _erase(user: User, *, now: datetime) -> None:
    for subject in subjects.installed():
        if subject.erase_at_once:
            subject.erase_at_once(user)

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
