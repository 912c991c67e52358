"""The admin's pages for server keys, and for the record of their calls."""

from datetime import datetime
from uuid import UUID

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from accounts.models import ServerCall, ServerKey
from accounts.staff.impartial import ImpartialAdmin
from accounts.staff.own_cause import Cause
from webapi.admin.actions import ActionAdmin, Confirmed, StaffAction
from webapi.admin.lists import BigTableAdmin, link


class ServerKeyAdmin(ImpartialAdmin, ActionAdmin):
    """No key is made here, since a key can sign in as a player."""

    ordering = ["-id"]
    list_display = ["name", "ending", "created_at", "last_used", "revoked_at"]
    fields = ["name", "ending", "created_at", "last_used", "revoked_at", "calls_made"]

    def cause(self, subject: ServerKey) -> Cause:
        return Cause()

    def last_used(self, key: ServerKey) -> datetime | None:
        return key.calls.order_by("-at").values_list("at", flat=True).first()

    @admin.display(description="calls")
    def calls_made(self, key: ServerKey) -> str:
        url = reverse("admin:accounts_servercall_changelist", query={"key": key.id})
        return format_html('<a href="{}">See them</a>', url)

    @StaffAction(
        "Revoke",
        "accounts.change_serverkey",
        offered=lambda key: not key.revoked_at,
        dangerous=True,
    )
    def revoke(self, key: ServerKey, confirmed: Confirmed) -> None:
        """It stops working at once, and for good. Devices that it signed in stay signed in."""
        ServerKey.objects.filter(id=key.id, revoked_at=None).update(revoked_at=timezone.now())


class ServerCallAdmin(ImpartialAdmin, BigTableAdmin):
    ordering = ["-at", "-id"]
    list_display = ["at", "key", "operation", "about", "outcome", "network"]
    list_display_links = None
    list_select_related = ["key"]
    lookups = ("key",)
    search_fields = ["user_id", "match_id"]
    search_help_text = "The id of a user or a match."

    def cause(self, subject: ServerCall) -> Cause:
        return Cause()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[ServerCall], search_term: str
    ) -> tuple[QuerySet[ServerCall], bool]:
        try:
            id = UUID(search_term.strip())
        except ValueError:
            return queryset.none() if search_term.strip() else queryset, False
        return queryset.filter(Q(user_id=id) | Q(match_id=id)), False

    def about(self, call: ServerCall) -> str | None:
        if call.user_id:
            return link("accounts_user", call.user_id, f"User {call.user_id.hex[:8]}")
        if call.match_id:
            return link("games_match", call.match_id, f"Match {call.match_id.hex[:8]}")
        return None
