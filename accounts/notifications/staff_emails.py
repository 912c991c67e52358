"""Tells staff of reports. The mail names nobody, and links to the admin."""

import logging
from collections import Counter
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.backends import ModelBackend
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.models import Report, User
from accounts.notifications import outbox
from accounts.notifications.models import Notice

logger = logging.getLogger(__name__)

KIND = "reports"
BATCH_WAITS = timedelta(hours=1)


def tell_at_once(report: Report) -> None:
    """In the transaction that files it."""
    subject = "Urgent: a report about a child's safety"
    for user in _staff():
        if Report.open_to(user).filter(id=report.id).exists():
            _post(user, subject, "A player has reported a risk to a child.")
    Report.objects.filter(id=report.id).update(staff_told=True)


def send_batch_if_due() -> None:
    untold = Report.objects.filter(staff_told=False)
    if not untold.filter(created_at__lte=timezone.now() - BATCH_WAITS).exists():
        return
    with transaction.atomic():
        ids = list(untold.select_for_update(skip_locked=True).values_list("id", flat=True))
        for user in _staff():
            reports = Report.open_to(user).filter(id__in=ids, closed_at=None).order_by("id")
            if reasons := Counter(report.get_reason_display() for report in reports):
                counts = ", ".join(f"{reason}: {count}" for reason, count in reasons.most_common())
                text = f"Players have sent reports. {counts}."
                _post(user, f"New reports: {reasons.total()}", text)
        untold.filter(id__in=ids).update(staff_told=True)


def link() -> str:
    page = reverse("admin:accounts_report_changelist")
    return f"{settings.TURNPOST_LINK_URL}{page}?state=open"


def _staff() -> list[User]:
    able: QuerySet[Any] = ModelBackend().with_perm("accounts.change_report").filter(is_staff=True)
    if not (staff := list(able.exclude(email=""))):
        logger.warning("No staff were told of a report: none who can close one has an address.")
    return staff


def _post(user: User, subject: str, text: str) -> None:
    notice = Notice(user=user, kind=KIND, subject=subject, text=text, created_at=timezone.now())
    notice.address = user.verified_email or user.email
    outbox.post([notice])
