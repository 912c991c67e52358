"""The base of every admin, which takes its pages and actions through `own_cause`."""

from collections.abc import Callable
from functools import wraps
from typing import Any, final

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern

from accounts.staff import own_cause
from accounts.staff.logins import staff_of
from accounts.staff.own_cause import Cause, Standing

NO_ROWS = Q(pk__in=[])


def standing_of(request: HttpRequest) -> Standing:
    standing: Standing = vars(request).setdefault("standing", Standing(staff_of(request)))
    return standing


class ImpartialAdmin(admin.ModelAdmin[Any]):
    """Keeps staff from their own cause. List it first among the bases, and define `cause`.

    class MatchAdmin(ImpartialAdmin, ActionAdmin):
        def cause(self, match: Match) -> Cause:
            return Cause(people=[user.id for user in match.people])
    """

    def cause(self, subject: Any) -> Cause:
        """Say whom a row concerns."""
        raise NotImplementedError

    def hidden_rows(self, standing: Standing) -> Q:
        """Pick the rows that this reader must not know of."""
        return NO_ROWS

    def own_rows(self, standing: Standing) -> Q:
        """Pick the rows whose history is closed to this reader. A reason may name a reporter."""
        return self.hidden_rows(standing)

    def may_change(self, request: HttpRequest, obj: Any) -> bool:
        """Say who may change a row. Override this, as `has_change_permission` adds the check."""
        return super().has_change_permission(request, obj)

    @final
    def refusal(self, request: HttpRequest, subject: Any) -> str:
        return standing_of(request).judge(self.cause(subject)).refusal

    @final
    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.may_change(request, obj) and not (obj and self.refusal(request, obj))

    @final
    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        may_delete = super().has_delete_permission(request, obj)
        return may_delete and not (obj and self.refusal(request, obj))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).exclude(self.hidden_rows(standing_of(request)))

    @final
    def history(self, request: HttpRequest) -> Q:
        """Pick the entries about this admin's rows that the reader may see, with their own."""
        standing = standing_of(request)
        closed = self.model._default_manager.filter(self.own_rows(standing))
        ids = [str(pk) for pk in closed.values_list("pk", flat=True)]
        of_this_kind = Q(content_type=ContentType.objects.get_for_model(self.model))
        return of_this_kind & (Q(user=standing.staff) | ~Q(object_id__in=ids))

    @final
    def get_paginator(self, request: HttpRequest, queryset: Any, *args: Any, **options: Any) -> Any:
        """Filter the entries of Django's History page, which has no other hook for them."""
        if queryset.model is LogEntry and self.model is not LogEntry:
            queryset = queryset.filter(self.history(request))
        return super().get_paginator(request, queryset, *args, **options)

    @final
    def log_addition(self, request: HttpRequest, obj: Any, message: Any) -> LogEntry:
        if isinstance(obj, self.model):
            self._record_if_alone(request, obj)
        return super().log_addition(request, obj, message)

    @final
    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> LogEntry:
        self._record_if_alone(request, obj)
        return super().log_change(request, obj, message)

    @final
    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        for obj in queryset:
            self._record_if_alone(request, obj)
        return super().log_deletions(request, queryset)

    def _record_if_alone(self, request: HttpRequest, subject: Any) -> None:
        recorded = vars(request).setdefault("acted_alone_on", set())
        if subject not in recorded and standing_of(request).judge(self.cause(subject)).is_alone:
            recorded.add(subject)
            super().log_change(request, subject, own_cause.ACTED_ALONE)
            words = "You have an interest in this, and no colleague to ask. The audit log says so."
            self.message_user(request, words, messages.WARNING)

    @final
    @property
    def urls(self) -> list[URLPattern]:
        return [
            URLPattern(url.pattern, _noting_removals(url.callback), url.default_args, url.name)
            for url in self.get_urls()
        ]


def _noting_removals(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Record a form that leaves fewer colleagues, whichever way it does so.

    Otherwise a superuser could deactivate, erase or demote the others, and judge their own case.
    """

    @wraps(view)
    def wrapper(request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        if request.method != "POST" or not admin.site.has_permission(request):
            return view(request, *args, **options)
        before = _moderating_roles()
        try:
            return view(request, *args, **options)
        finally:
            if before - _moderating_roles():
                LogEntry.objects.create(
                    user=staff_of(request),
                    object_repr="Staff",
                    action_flag=CHANGE,
                    change_message=own_cause.REMOVED_A_COLLEAGUE,
                )

    return wrapper


def _moderating_roles() -> set[tuple[object, str]]:
    staff = own_cause.moderators()
    superusers = {(each.id, "superuser") for each in staff if each.is_superuser}
    return {*superusers, *((each.id, "moderator") for each in staff)}
