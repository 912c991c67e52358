from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from accounts.logins import staff_of
from accounts.names import match_key
from accounts.notifications.models import Delivery, Notice
from accounts.sending import by_hand
from accounts.sending.by_hand import TroubleFilter
from webapi.admin.actions import ActionAdmin, Confirmed, StaffAction
from webapi.admin.lists import BigTableAdmin
from webapi.problems import Forbidden

CHANGE = "notifications.change_delivery"


class ByUsername(BigTableAdmin):
    """Searches its one `search_fields` column for a whole username, which an index can find."""

    search_help_text = "A username."

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        key = match_key(search_term)
        return queryset.filter(**{self.search_fields[0]: key}) if key else queryset, False


@admin.register(Notice)
class NoticeAdmin(ByUsername):
    list_display = ["created_at", "user", "kind", "__str__", "read", "withdrawn"]
    lookups = ("user",)
    ordering = ["-id"]
    search_fields = ["user__username_key"]


@admin.register(Delivery)
class DeliveryAdmin(ByUsername, ActionAdmin):
    list_display = ["id", "notice__user", "channel", "status", "attempts", "about"]
    list_filter = ["status", TroubleFilter]
    lookups = ("channel",)
    list_select_related = ["notice__user"]
    ordering = ["-id"]
    search_fields = ["notice__user__username_key"]

    @admin.display(description="notice, and why it is not sent")
    def about(self, row: Delivery) -> str:
        return format_html('<div class="wrapped">{}<br><b>{}</b></div>', row.notice, row.why)

    @StaffAction("Retry", CHANGE, offered=by_hand.can_be_retried)
    def retry(self, row: Delivery, confirmed: Confirmed) -> None:
        """It is tried afresh at the next sweep, unless it is no longer true by then."""
        by_hand.retry(row)

    @StaffAction("Dismiss", CHANGE, offered=by_hand.can_be_dismissed)
    def dismiss(self, row: Delivery, confirmed: Confirmed) -> None:
        """It is not tried again, and leaves the front page. Its error is kept."""
        staff = staff_of(confirmed.request)
        told = Notice.objects.filter(user__in=staff.family(), match__isnull=False)
        if row.status == "pending" and told.filter(match=row.notice.match).exists():
            raise Forbidden("It is about a match that you or your child sit in. Ask a colleague.")
        by_hand.dismiss(row)
