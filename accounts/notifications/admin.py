from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.names import match_key
from accounts.notifications import delivery
from accounts.notifications.models import Delivery, Notice
from webapi.admin.acts import Act, ActingAdmin, Confirmed
from webapi.admin.lists import BigTableAdmin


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
    list_display = ["created_at", "user", "kind", "subject", "read", "withdrawn"]
    lookups = ("user",)
    ordering = ["-id"]
    search_fields = ["user__username_key"]


@admin.register(Delivery)
class DeliveryAdmin(ByUsername, ActingAdmin):
    list_display = ["id", "notice__user", "notice", "channel", "status", "attempts", "reason"]
    list_filter = ["status"]
    list_select_related = ["notice__user"]
    ordering = ["-id"]
    search_fields = ["notice__user__username_key"]

    @Act("Retry", "notifications.change_delivery", offered=lambda row: row.status == "failed")
    def retry(self, row: Delivery, confirmed: Confirmed) -> None:
        """It is tried afresh at the next sweep, unless it is no longer true by then."""
        delivery.retry(row.id)
