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
from accounts.notifications.kinds import Reader, Text, Wording
from accounts.notifications.letters import Email, Letter
from accounts.notifications.models import Notice
from webapi import languages

logger = logging.getLogger(__name__)

BATCH_WAITS = timedelta(hours=1)


class Reports(Letter):
    name = "reports"
    texts = {
        "child_safety": Text(
            "Urgent: a report about a child's safety", "A player has reported a risk to a child."
        ),
        "reports": Text("New reports: {total}", "Players have sent reports. {counts}."),
    }
    blanks_from = {"total": "counts"}
    language = languages.ENGLISH
    send_within = timedelta()

    counts: list[tuple[str, int]] = []
    """For each reason, the commonest first."""

    def blanks(self, reader: Reader) -> dict[str, Any]:
        counts = ", ".join(f"{reason}: {count}" for reason, count in self.counts)
        return {"counts": counts, "total": sum(count for _, count in self.counts)}

    def compose(self, notice: Notice, words: Wording) -> Email:
        page = reverse("admin:accounts_report_changelist")
        return Email(words.subject, words.text, f"{settings.TURNPOST_LINK_URL}{page}?state=open")


def tell_at_once(report: Report) -> None:
    """In the transaction that files it."""
    for user in _staff():
        if Report.open_to(user).filter(id=report.id).exists():
            Reports().post(user, to=user.verified_email or user.email, message="child_safety")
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
                Reports(reasons.most_common()).post(user, to=user.verified_email or user.email)
        untold.filter(id__in=ids).update(staff_told=True)


def _staff() -> list[User]:
    able: QuerySet[Any] = ModelBackend().with_perm("accounts.change_report").filter(is_staff=True)
    if not (staff := list(able.exclude(email=""))):
        logger.warning("No staff were told of a report: none who can close one has an address.")
    return staff
