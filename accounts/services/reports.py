from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts import limits
from accounts.models import Report, User
from webapi.problems import Forbidden, NotFound


@transaction.atomic
def file(*, reporter: User, user: User, reason: str, match_id: UUID | None) -> None:
    """While staff have not closed it, the same report again adds nothing."""
    if user == reporter or user.is_bot:
        raise Forbidden("Only another person can be reported.")
    if User.objects.lock(user.id).erased_at:
        raise NotFound("There is no such player.")
    same = {"reporter": reporter, "user": user, "reason": reason, "closed_at": None}
    if not Report.objects.filter(**same).exists():
        limits.REPORTS.take(by=reporter.id)
        Report.objects.create(
            **same, username=user.username, match=match_id, created_at=timezone.now()
        )


def close(report_id: int) -> None:
    if not Report.objects.filter(id=report_id, closed_at=None).update(closed_at=timezone.now()):
        raise Forbidden("The report is closed already.")
