"""The one page that lists all that staff have done."""

from datetime import timedelta
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.html import format_html

from accounts.models import User
from accounts.staff import own_cause
from accounts.staff.impartial import ImpartialAdmin
from accounts.staff.own_cause import Cause
from webapi.admin.lists import BigTableAdmin


class _Filter(admin.SimpleListFilter):
    """Offers the choices that `conditions` gives. Any other value finds nothing."""

    def conditions(self) -> dict[str, tuple[str, Q]]:
        raise NotImplementedError

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        self._conditions = self.conditions()
        return [(value, label) for value, (label, _) in self._conditions.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if not (value := self.value()):
            return queryset
        chosen = self._conditions.get(value)
        return queryset.filter(chosen[1]) if chosen else queryset.none()


class StaffFilter(_Filter):
    title = parameter_name = "staff"

    def conditions(self) -> dict[str, tuple[str, Q]]:
        users = User.objects.filter(id__in=LogEntry.objects.values("user")).order_by("username_key")
        return {str(user.id): (user.username, Q(user=user)) for user in users}


class KindFilter(_Filter):
    title = parameter_name = "kind"

    def conditions(self) -> dict[str, tuple[str, Q]]:
        kinds = ContentType.objects.filter(id__in=LogEntry.objects.values("content_type"))
        return {k.model: (k.name.capitalize(), Q(content_type=k)) for k in kinds.order_by("model")}


class AgeFilter(_Filter):
    title, parameter_name = "time", "days"

    def conditions(self) -> dict[str, tuple[str, Q]]:
        labels = {1: "The last day", 7: "The last week", 30: "The last 30 days"}
        return {
            str(days): (label, Q(action_time__gt=timezone.now() - timedelta(days=days)))
            for days, label in labels.items()
        }


class OwnCauseFilter(_Filter):
    title, parameter_name = "own cause", "own_cause"

    def conditions(self) -> dict[str, tuple[str, Q]]:
        return {
            "alone": ("Acted with no colleague", Q(change_message=own_cause.ACTED_ALONE)),
            "removal": ("Removed a colleague", Q(change_message=own_cause.REMOVED_A_COLLEAGUE)),
        }


class AuditAdmin(ImpartialAdmin, BigTableAdmin):
    list_display = ["when", "who", "kind", "subject", "what"]
    list_display_links = None
    list_filter = [StaffFilter, KindFilter, AgeFilter, OwnCauseFilter]
    list_select_related = ["user", "content_type"]
    fields = ["when", "who", "kind", "subject", "what"]
    ordering = ["-id"]
    search_fields = ["object_repr", "=object_id", "change_message"]
    search_help_text = "A name, an id, an action, or words from a reason."

    def cause(self, subject: LogEntry) -> Cause:
        return Cause()

    def get_queryset(self, request: HttpRequest) -> QuerySet[LogEntry]:
        """Show an entry to whoever could read it under its subject's History."""
        models = [*filter(self.admin_site.is_registered, apps.get_models())]
        shown = ~Q(content_type__in=ContentType.objects.get_for_models(*models).values())
        for each in map(self.admin_site.get_model_admin, models):
            if each.has_view_permission(request):
                # An operator's own app may bring an admin that knows nothing of causes.
                kind = Q(content_type=ContentType.objects.get_for_model(each.model))
                shown |= each.history(request) if isinstance(each, ImpartialAdmin) else kind
        return super().get_queryset(request).filter(shown)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Audit log"})

    @admin.display(description="when (UTC)")
    def when(self, entry: LogEntry) -> str:
        return format_html('<span class="nowrap">{}</span>', f"{entry.action_time:%d %b %Y %H:%M}")

    def who(self, entry: LogEntry) -> str:
        return str(entry.user)

    def kind(self, entry: LogEntry) -> str | None:
        return entry.content_type.name.capitalize() if entry.content_type else None

    def subject(self, entry: LogEntry) -> str:
        if entry.is_deletion() or not (url := entry.get_admin_url()):
            return entry.object_repr
        return format_html('<a href="{}">{}</a>', url, entry.object_repr)

    def what(self, entry: LogEntry) -> str:
        words = "Deleted." if entry.is_deletion() else entry.get_change_message()
        return format_html('<div class="wrapped">{}</div>', words)
