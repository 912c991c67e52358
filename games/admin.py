"""Matches, read-only. Staff see what a spectator would, so a live match keeps its secrets."""

from typing import Any

import msgspec
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from games.models import Match, Seat
from games.selectors import log, matches
from webapi.paging import MAX_PAGE_SIZE


class ReadOnly:
    """Only the services write to a match, so not even a superuser does it here."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class SeatInline(ReadOnly, admin.TabularInline[Seat, Match]):
    model = Seat
    fields = ["user", "status", "rank", "timeouts", "since", "deadline", "time_left"]
    ordering = ["number"]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("games.view_match")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Seat]:
        return super().get_queryset(request).select_related("user")


@admin.register(Match)
class MatchAdmin(ReadOnly, admin.ModelAdmin[Match]):
    list_display = ["id", "game", "status", "host", "seat_count", "version", "updated_at"]
    list_filter = ["status", "game"]
    search_fields = ["id__iexact", "join_code__iexact", "seats__user__username__iexact"]
    ordering = ["-created_at"]
    show_full_result_count = False
    inlines = [SeatInline]
    fieldsets = [
        (None, {"fields": ["game", "status", "table", "log_link"]}),
        ("Lobby", {"fields": ["host", "join_code", "visibility", "seating", "options"]}),
        ("Clock", {"fields": [("turn_seconds", "on_timeout", "max_timeouts"), "clock_failures"]}),
        ("Times", {"fields": [("created_at", "started_at"), ("updated_at", "ended_at")]}),
    ]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django would filter on any column, which answers yes-or-no questions about a snapshot.
        return lookup in ("status__exact", "game")

    @admin.display(description="table")
    def table(self, match: Match) -> str:
        try:
            view = matches.show_match(match, viewer=None).view
        except (LookupError, ValueError):
            return "The snapshot cannot be read. Run `turnpost verify_log --repair`."
        return (
            format_html('<pre style="white-space: pre-wrap">{}</pre>', view.draw())
            if view
            else "Not dealt."
        )

    @admin.display(description="log")
    def log_link(self, match: Match) -> str:
        url = reverse("admin:games_match_log", args=[match.id])
        return format_html('<a href="{}">Read the log</a>, up to move {}', url, match.version)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.log_view)
        return [path("<match_id>/log/", view, name="games_match_log"), *super().get_urls()]

    def log_view(self, request: HttpRequest, match_id: str) -> TemplateResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        match = self.get_object(request, match_id)
        after = request.GET.get("after", "0")
        if match is None or not after.isdecimal() or len(after) > 9:
            raise Http404
        moves, more = log.page_of_log(match, viewer=None, after=int(after), limit=MAX_PAGE_SIZE)
        context = {
            **self.admin_site.each_context(request),
            "title": "Log",
            "opts": self.opts,
            "match": match,
            "more": more,
            "rows": [
                {
                    "move": move,
                    "player": "" if move.seat is None else match.roster[move.seat].user,
                    "action": _compact(move.action),
                    "events": [_compact(event) for event in move.events],
                }
                for move in moves
            ],
        }
        return TemplateResponse(request, "admin/games/match/log.html", context)


def _compact(message: object) -> str:
    fields = msgspec.to_builtins(message)
    kind = fields.pop("type")
    values = (f"{name}={msgspec.json.encode(value).decode()}" for name, value in fields.items())
    return " ".join([kind, *values])
