"""Staff do not act in their own cause, or their family's. This is the one check of that.

A page says whom its subject concerns, as a `Cause`. `Standing.judge` says whether a member of
staff may act on it and see its secrets.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.contrib.admin.models import LogEntry
from django.contrib.auth.backends import ModelBackend
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Report, ReportRelative, User
from webapi.problems import Forbidden

DISPUTE_LASTS = timedelta(days=90)
"""How long after a report is closed its two sides may not act on each other."""
REMOVAL_COUNTS_FOR = timedelta(days=30)
"""How long somebody who has removed a colleague is not taken to be alone."""

# Each is the whole message of an entry in the audit log, and is looked for there.
ACTED_ALONE = "Acted in their own cause, with no colleague to ask."
REMOVED_A_COLLEAGUE = "Removed a colleague who could answer reports."


@dataclass(frozen=True)
class Cause:
    """Whom something in the admin concerns. `Cause()` concerns nobody in particular."""

    people: Collection[UUID] = ()
    if_own: str = "This concerns you or your family."
    """What to say to one of these people, or to their family."""
    opponents: QuerySet[User] | None = None
    """Who would gain in a live match, if these people were shut out or their secrets seen."""
    have_met: QuerySet[User] | None = None
    """Who has ever shared a match with these people, or with their families."""
    report: Report | None = None
    is_about_staff: bool = False
    is_housekeeping: bool = False
    """Whether nothing is won or lost by it, so that somebody with no colleague may see to it."""


class Verdict(NamedTuple):
    refusal: str = ""
    is_alone: bool = False
    """Whether it is their own cause, allowed only as nobody else could act. It must be recorded."""


class _Objection(NamedTuple):
    words: str
    yields_if_alone: bool = False


def moderators() -> list[User]:
    """Find the active staff who can answer reports."""
    able = ModelBackend().with_perm("accounts.change_report")
    return list(User.objects.filter(is_staff=True, id__in=able.filter(is_staff=True)))


class Standing:
    """One member of staff's ties to players. It reads each once, so keep it for one request."""

    def __init__(self, staff: User) -> None:
        self.staff = staff

    def judge(self, cause: Cause) -> Verdict:
        if (objection := self._objection(cause)) is None:
            return Verdict()
        if objection.yields_if_alone and self._is_alone(cause):
            return Verdict(is_alone=True)
        return Verdict(objection.words)

    def require(self, cause: Cause) -> None:
        if refusal := self.judge(cause).refusal:
            raise Forbidden(refusal)

    def visible_reports(self) -> QuerySet[Report]:
        """Find the reports that they may read, be told of and answer."""
        return Report.objects.exclude(id__in=[report.id for report in self.hidden_reports])

    def is_accused_in(self, report: Report) -> bool:
        """Whether a report is about their family. If so, they never learn who made it."""
        return report.user_id in self.family or (report.id, True) in self._ties

    def has_part_in(self, report: Report) -> bool:
        """Whether either side is in their family, or was when the report was made."""
        made_it = report.reporter_id in self.family or (report.id, False) in self._ties
        return made_it or self.is_accused_in(report)

    @cached_property
    def family(self) -> set[UUID]:
        """Their own id, and those of their family's guardians and children."""
        return set(self.staff.family().values_list("id", flat=True))

    @cached_property
    def own_reports(self) -> list[Report]:
        """The reports about their family, or by it."""
        earlier = Q(id__in=[id for id, _ in self._ties])
        theirs = Q(user__in=self.family) | Q(reporter__in=self.family) | earlier
        return list(Report.objects.filter(theirs).select_related("user"))

    @cached_property
    def hidden_reports(self) -> list[Report]:
        return [each for each in self.own_reports if self.judge(Cause(report=each)).refusal]

    @cached_property
    def disputants(self) -> set[UUID]:
        """The families on the other side of a report that is open, or was lately."""
        return self._other_side(self._disputes)

    def _objection(self, cause: Cause) -> _Objection | None:
        ask = "Ask a colleague."
        if (report := cause.report) and self.has_part_in(report):
            return _Objection(f"{cause.if_own} {ask}", not report.is_confidential)
        if cause.is_about_staff and not self.staff.is_superuser:
            return _Objection("Only a superuser can do this to a member of staff.")
        if self.family.intersection(cause.people):
            return _Objection(f"{cause.if_own} {ask}", cause.is_housekeeping)
        if self._has_family_among(cause.opponents):
            return _Objection(f"You are playing a match with them, or your family is. {ask}")
        # These words must not say why, or they would name whoever made a report.
        words = f"You may have an interest in this. {ask}"
        unanswered = [r for r in self._disputes if self.is_accused_in(r) and not r.closed_at]
        if self._is_touched_by(unanswered, cause):
            return _Objection(words, cause.is_housekeeping)
        return _Objection(words, True) if self._is_touched_by(self._disputes, cause) else None

    def _is_touched_by(self, reports: list[Report], cause: Cause) -> bool:
        """Whether the cause is that of the other side of these reports, or could be.

        If the reporter alone were out of reach, the missing buttons would point at them. So
        everybody whom the reported family has played is too. A confidential report cannot be
        given that cover, which would show the family that there is one.
        """
        if not (reports and cause.people):
            return False
        if self._other_side(reports).intersection(cause.people):
            return True
        needs_cover = any(self.is_accused_in(r) and not r.is_confidential for r in reports)
        return needs_cover and self._has_family_among(cause.have_met)

    def _other_side(self, reports: list[Report]) -> set[UUID]:
        sides = {id for report in reports for id in (report.user_id, report.reporter_id) if id}
        return User.objects.with_families(sides) - self.family if sides else set()

    def _has_family_among(self, users: QuerySet[User] | None) -> bool:
        return users is not None and users.filter(id__in=self.family).exists()

    @cached_property
    def _ties(self) -> set[tuple[int, bool]]:
        """Pair each report that their family had a tie to with whether it was to the accused."""
        relatives = ReportRelative.objects.filter(user__in=self.family)
        return set(relatives.values_list("report", "is_of_reported"))

    @cached_property
    def _disputes(self) -> list[Report]:
        since = timezone.now() - DISPUTE_LASTS
        return [
            report
            for report in self.own_reports
            if (report.closed_at is None or report.closed_at > since)
            and not {report.user_id, report.reporter_id} <= self.family
        ]

    def _is_alone(self, cause: Cause) -> bool:
        """Whether no colleague could see to it instead."""
        if report := cause.report:
            # A colleague who made the report still comes before whoever it is about.
            has_help = any(not each.is_accused_in(report) for each in self._colleagues)
        else:
            has_help = any(each._objection(cause) is None for each in self._colleagues)
        return not (has_help or self._has_removed_a_colleague)

    @cached_property
    def _colleagues(self) -> list["Standing"]:
        return [Standing(each) for each in moderators() if each.id not in self.family]

    @cached_property
    def _has_removed_a_colleague(self) -> bool:
        return LogEntry.objects.filter(
            user__in=self.family,
            change_message=REMOVED_A_COLLEAGUE,
            action_time__gt=timezone.now() - REMOVAL_COUNTS_FOR,
        ).exists()
