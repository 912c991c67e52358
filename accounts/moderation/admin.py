"""The queue of reports, for staff."""

from typing import Any

from django.contrib import admin
from django.db.models import Case, Q, QuerySet, When
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.timesince import timesince

from accounts.models import Report
from accounts.moderation import reports
from accounts.staff.impartial import ImpartialAdmin, standing_of
from accounts.staff.own_cause import Cause, Standing
from webapi.admin.actions import ActionAdmin, Confirmed, StaffAction
from webapi.admin.lists import link

WITHHELD = "Not shown to you"


class StateFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("open", "Open"), ("closed", "Closed")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        if self.value():
            return queryset.filter(closed_at__isnull=self.value() == "open")
        return queryset


class ReportAdmin(ImpartialAdmin, ActionAdmin):
    list_display = ["id", "reason", "about", "made_by", "in_match", "age", "closed_at"]
    list_display_links = ["id", "reason"]
    list_filter = [StateFilter, "reason"]
    list_select_related = ["user", "reporter", "club"]
    lookups = ("user",)
    fields = [
        "about",
        "username",
        "reason",
        "in_match",
        "made_by",
        "is_confidential",
        "created_at",
        "closed_at",
    ]

    def cause(self, subject: Report) -> Cause:
        return Cause(report=subject)

    def hidden_rows(self, standing: Standing) -> Q:
        return Q(id__in=[report.id for report in standing.hidden_reports])

    def own_rows(self, standing: Standing) -> Q:
        return Q(id__in=[report.id for report in standing.own_reports])

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        """Mark each row that accuses its reader, since a column is drawn without the request."""
        standing = standing_of(request)
        ids = [report.id for report in standing.own_reports if standing.is_accused_in(report)]
        accuses = Case(When(id__in=ids, then=True), default=False)
        rows: QuerySet[Report] = super().get_queryset(request).annotate(accuses_reader=accuses)
        return rows

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        """List the open reports as a queue, oldest first, and any others newest first."""
        return ["id" if request.GET.get("state") == "open" else "-id"]

    def age(self, report: Report) -> str:
        return timesince(report.created_at)

    def describe(self, subject: Report) -> str:
        about = f"the club {subject.club}" if subject.club else subject.user
        return f"{subject.get_reason_display()}, about {about}"

    def about(self, report: Report) -> str:
        user = link("accounts_user", report.user_id, report.user)
        if not report.club:
            return user
        club = link("accounts_club", report.club_id, report.club)
        return format_html("The club {}, for whose name {} answers", club, user)

    @admin.display(description="reporter")
    def made_by(self, report: Report) -> str | None:
        if vars(report)["accuses_reader"]:
            return WITHHELD
        return str(report.reporter) if report.reporter else None

    @admin.display(description="match")
    def in_match(self, report: Report) -> str | None:
        if vars(report)["accuses_reader"]:
            return WITHHELD  # Its other seat would name the reporter.
        return link("games_match", report.match, report.match.hex[:8]) if report.match else None

    @StaffAction(
        "Mark as dealt with", "accounts.change_report", offered=lambda report: not report.closed_at
    )
    def close(self, report: Report, confirmed: Confirmed) -> None:
        """Say what you found, and what you did. Act on a player or a club from its own page."""
        reports.close(report.id)
