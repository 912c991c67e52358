"""Leaves only an anonymous row of an account, for the matches that it played in."""

from datetime import datetime

from django.contrib.admin.models import LogEntry
from django.db.models import Q

from accounts.models import Block, Report, User
from accounts.notifications.models import ResetRequest
from accounts.services import sessions


def erase(user: User, *, now: datetime) -> None:
    """The user is locked."""
    # Locked first, or one that is being routed would fail the deletion.
    list(user.notices.select_for_update().values("id"))
    user.notices.all().delete()
    sessions.sign_out_all(user=user)
    Block.objects.filter(Q(user=user) | Q(blocked=user)).delete()
    ResetRequest.objects.filter(email_key=user.verified_email_key).delete()
    reports = Report.objects.filter(Q(user=user) | Q(reporter=user))
    list(reports.select_for_update().order_by("id").values("id"))
    # They stay, with no name, so that leaving does not hide one from staff.
    user.reports.update(username="")
    user.reports_made.update(reporter=None)
    user.groups.clear()
    user.user_permissions.clear()

    # A new instance, so that a field which is added later is blanked too.
    name = f"Former player #{user.id.hex[:12]}"
    nobody = User(id=user.id, username=name, is_active=False, created_at=now, erased_at=now)
    nobody.set_unusable_password()
    nobody.save(force_update=True)
    LogEntry.objects.filter(object_id=str(user.id)).update(object_repr=name)
