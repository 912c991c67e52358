from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.names import match_key
from accounts.notifications import delivery
from accounts.notifications.models import Delivery, Notice
from webapi.admin.acts import Act, ActingAdmin, Confirmed
from webapi.admin.lists import BigTableAdmin


@admin.register(Notice)
class NoticeAdmin(BigTableAdmin):
    list_display = ["created_at", "user", "kind", "subject", "read", "withdrawn"]
    lookups = ("user",)
    ordering = ["-id"]
    search_fields = ["user__username_key"]
    search_help_text = "A username."

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Notice], search_term: str
    ) -> tuple[QuerySet[Notice], bool]:
        key = match_key(search_term)
        return queryset.filter(user__username_key=key) if key else queryset, False


@admin.register(Delivery)
class DeliveryAdmin(ActingAdmin):
    list_display = ["id", "notice__user", "notice", "channel", "status", "attempts", "reason"]
    list_filter = ["status"]
    list_select_related = ["notice__user"]
    ordering = ["-id"]
    search_fields = ["notice__user__username_key"]
    search_help_text = "A username."

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Delivery], search_term: str
    ) -> tuple[QuerySet[Delivery], bool]:
        key = match_key(search_term)
        return queryset.filter(notice__user__username_key=key) if key else queryset, False

    @Act("Retry", "notifications.change_delivery", offered=lambda row: row.status == "failed")
    def retry(self, row: Delivery, confirmed: Confirmed) -> None:
        """It is tried afresh at the next sweep, unless it is no longer true by then."""
        delivery.retry(row.id)
