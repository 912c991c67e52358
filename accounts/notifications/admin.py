from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from accounts.notifications.models import Delivery, Notice


class OutboxAdmin(admin.ModelAdmin[Any]):
    """These rows can be deleted, since they go with a deleted user, but not written."""

    ordering = ["-id"]
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Notice)
class NoticeAdmin(OutboxAdmin):
    list_display = ["created_at", "user", "kind", "subject", "read", "withdrawn"]
    search_fields = ["user__username__iexact", "match__iexact"]


@admin.register(Delivery)
class DeliveryAdmin(OutboxAdmin):
    list_display = ["id", "notice__user", "notice", "channel", "status", "attempts", "reason"]
    list_filter = ["status", "channel"]
    list_select_related = ["notice__user"]
    search_fields = ["notice__user__username__iexact"]
