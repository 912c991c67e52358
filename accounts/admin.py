"""Reports, and the admin's login. A user's page shows their matches, so it is in `games`."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.timesince import timesince
from django_otp.plugins.otp_static import admin as static_admin
from django_otp.plugins.otp_totp import admin as totp_admin

from accounts.logins import AdminLoginForm, staff_of
from accounts.models import Report
from accounts.services import reports
from webapi.admin.actions import ActionAdmin, Confirmed, StaffAction
from webapi.admin.lists import link

admin.site.login_form = AdminLoginForm
# These pages would show a second factor's secret, or let staff make one for somebody else.
admin.site.unregister([static_admin.StaticDevice, totp_admin.TOTPDevice])


class StateFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("open", "Open"), ("closed", "Closed")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        if self.value():
            return queryset.filter(closed_at__isnull=self.value() == "open")
        return queryset


@admin.register(Report)
class ReportAdmin(ActionAdmin):
    list_display = ["id", "reason", "about", "reporter", "in_match", "age", "closed_at"]
    list_display_links = ["id", "reason"]
    list_filter = [StateFilter, "reason"]
    list_select_related = ["user", "reporter"]
    lookups = ("user",)
    fields = [
        "about",
        "username",
        "reason",
        "in_match",
        "reporter",
        "is_confidential",
        "created_at",
        "closed_at",
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return super().get_queryset(request) & Report.open_to(staff_of(request))

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        """The open ones are a queue."""
        return ["id" if request.GET.get("state") == "open" else "-id"]

    def age(self, report: Report) -> str:
        return timesince(report.created_at)

    def describe(self, subject: Report) -> str:
        return f"{subject.get_reason_display()}, about {subject.user}"

    def about(self, report: Report) -> str:
        return link("accounts_user", report.user_id, report.user)

    @admin.display(description="match")
    def in_match(self, report: Report) -> str | None:
        return link("games_match", report.match, report.match.hex[:8]) if report.match else None

    @StaffAction(
        "Mark as dealt with", "accounts.change_report", offered=lambda report: not report.closed_at
    )
    def close(self, report: Report, confirmed: Confirmed) -> None:
        """Say what you found, and what you did. To act on the player, use their own page."""
        reports.close(report.id)
