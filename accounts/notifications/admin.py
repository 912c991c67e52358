from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from accounts.notifications.models import Notice


@admin.register(Notice)
class NoticeAdmin(admin.ModelAdmin[Notice]):
    """Notices can be deleted, since they go with a deleted user, but not written."""

    list_display = ["created_at", "user", "kind", "subject", "status", "attempts"]
    list_filter = ["status"]
    search_fields = ["user__username", "key"]
    ordering = ["-created_at"]
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
