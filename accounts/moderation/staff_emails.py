"""Tells staff of reports. The mail names nobody, and links to the admin."""

import logging
from collections import Counter
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.models import Report
from accounts.notifications.kinds import Reader, Text, Wording
from accounts.notifications.letters import Email, Letter
from accounts.notifications.models import Notice
from accounts.staff import own_cause
from webapi.i18n import languages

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
    """How many reports there are for each reason, the commonest first."""
    reports: list[int] = []
    """Their ids, so that the admin can keep this mail from those whom they concern."""

    def blanks(self, reader: Reader) -> dict[str, Any]:
        counts = ", ".join(f"{reason}: {count}" for reason, count in self.counts)
        return {"counts": counts, "total": sum(count for _, count in self.counts)}

    def compose(self, notice: Notice, words: Wording) -> Email:
        page = reverse("admin:accounts_report_changelist")
        return Email(words.subject, words.text, f"{settings.TURNPOST_LINK_URL}{page}?state=open")


def tell_at_once(report: Report) -> None:
    """Mail staff about a child's safety, in the transaction that files the report."""
    _tell([report.id], message="child_safety")
    Report.objects.filter(id=report.id).update(staff_told=True)


def send_batch_if_due() -> None:
    untold = Report.objects.filter(staff_told=False)
    if not untold.filter(created_at__lte=timezone.now() - BATCH_WAITS).exists():
        return
    with transaction.atomic():
        ids = list(untold.select_for_update(skip_locked=True).values_list("id", flat=True))
        _tell(ids)
        untold.filter(id__in=ids).update(staff_told=True)


def _tell(ids: list[int], *, message: str = "") -> None:
    """Mail each moderator about those of these reports that are open, and theirs to answer."""
    # The operator reads the log, and may be the guardian whom a confidential one is about.
    unheard = set(Report.objects.filter(id__in=ids, closed_at=None, is_confidential=False))
    staff = [user for user in own_cause.moderators() if user.email]
    for user in staff:
        theirs = own_cause.Standing(user).visible_reports()
        if reports := list(theirs.filter(id__in=ids, closed_at=None).order_by("id")):
            reasons = Counter(report.get_reason_display() for report in reports)
            mail = Reports(reasons.most_common(), [report.id for report in reports])
            mail.post(user, to=user.verified_email or user.email, message=message)
            unheard -= set(reports)
    if unheard or not staff:
        logger.warning("No staff were told of a report: none who can close it has an address.")
