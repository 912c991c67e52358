"""Filing and closing reports."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop as noop

from accounts.models import Club, Report, ReportRelative, User
from accounts.moderation import staff_emails
from webapi.limits.rates import DAY, Limit
from webapi.problems import Forbidden

LIMIT = Limit("reports", 50, noop("reports"), DAY)


@transaction.atomic
def file(
    *,
    reporter: User,
    user: User,
    reason: str,
    match_id: UUID | None = None,
    club: Club | None = None,
) -> Report | None:
    """Report a user, or the name that they gave a club.

    The same report again adds nothing until staff have closed it.
    """
    if user == reporter or user.is_bot:
        raise Forbidden(_("Only another person can be reported."))
    reporter, user = User.objects.lock_with_other(reporter.id, user.id)
    same = {"reporter": reporter, "user": user, "reason": reason, "club": club, "closed_at": None}
    if Report.objects.filter(**same).exists():
        return None
    LIMIT.take(by=reporter.id)
    report = Report.objects.create(
        **same,
        username=club.name if club else user.nickname or user.username,
        match=match_id,
        created_at=timezone.now(),
        is_confidential=user.looks_after(reporter),
    )
    ReportRelative.objects.bulk_create(
        ReportRelative(report=report, user=guardian, is_of_reported=side == user)
        for side in (user, reporter)
        for guardian in side.guardians().exclude(id=side.id)
    )
    if reason == Report.Reason.CHILD_SAFETY:
        staff_emails.tell_at_once(report)
    return report


def close(report_id: int) -> None:
    if not Report.objects.filter(id=report_id, closed_at=None).update(closed_at=timezone.now()):
        raise Forbidden("The report is closed already.")
