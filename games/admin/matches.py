"""The admin's pages for matches. Nothing here writes a row: each action calls `match_actions`."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Prefetch, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html, format_html_join

from accounts.staff.impartial import ImpartialAdmin, standing_of
from accounts.staff.logins import staff_of
from accounts.staff.own_cause import Cause, Standing
from games.admin import forms, match_actions, match_list, match_page
from games.admin.match_actions import MANAGE
from games.clocks import outages
from games.matches import staff_causes
from games.matches.locking import lock
from games.matches.problems import StaleVersion
from games.models import Match, Seat
from webapi.admin import sent_forms
from webapi.admin.actions import ActionAdmin, Confirmed, StaffAction
from webapi.problems import Problem


def staff_context(confirmed: Confirmed) -> match_actions.StaffContext:
    return match_actions.StaffContext(staff_of(confirmed.request), confirmed.form["reason"])


def _unless_changed(action: Callable[..., str | None]) -> Callable[..., str | None]:
    """Make a method that locks the match, and runs the action with the fields of its form."""

    @wraps(action)
    def method(self: ActionAdmin, match: Match, confirmed: Confirmed) -> str | None:
        fields = {name: value for name, value in confirmed.form.items() if name != "reason"}
        with lock(match.id) as locked:
            # Staff were judged impartial on `match`, so it must have had the same people in it.
            if not self.stamp(match) == self.stamp(locked.match) == confirmed.stamp:
                raise StaleVersion("The match has moved on since the page was drawn. Look again.")
            return action(locked, by=staff_context(confirmed), **fields)

    return method


class MatchAdmin(ImpartialAdmin, ActionAdmin):
    list_display = ["short_id", "game_name", "players", "state", "moves", "waiting_on"]
    list_filter = [match_list.GameFilter, "status", match_list.TroubleFilter]
    lookups = ("league",)
    ordering = ["-created_at"]
    search_fields = ["id"]
    search_help_text = "A player's name or address, a match's id, or a join code."

    def cause(self, subject: Match) -> Cause:
        return staff_causes.of_table([user.id for user in subject.people])

    def own_rows(self, standing: Standing) -> Q:
        return Q(seats__user__in=standing.family | standing.disputants)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        seats = Seat.objects.select_related("user").order_by("number")
        matches: Any = super().get_queryset(request).defer("snapshot")
        return cast(QuerySet[Match], matches.prefetch_related(Prefetch("seats", seats, "roster")))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        return match_list.search(queryset, search_term) if search_term.strip() else queryset, False

    def stamp(self, subject: Match) -> str:
        return str(subject.revision)

    def describe(self, subject: Match) -> str:
        return f"{subject}: {self.players(subject)}"

    @admin.display(description="match")
    def short_id(self, match: Match) -> str:
        return match.id.hex[:8]

    @admin.display(description="game")
    def game_name(self, match: Match) -> str:
        return format_html('<span class="nowrap">{}</span>', match.game_name)

    def players(self, match: Match) -> str:
        return ", ".join(seat.user.username for seat in match.roster)

    @admin.display(description="status")
    def state(self, match: Match) -> str:
        failing = '{} <span class="alarm">failing</span>' if match.clock_failures else "{}"
        return format_html(failing, match.get_status_display())

    def moves(self, match: Match) -> int:
        return match.version

    def waiting_on(self, match: Match) -> str:
        seats = ((seat.user, match_list.time_left(seat)) for seat in match.waited_on)
        return format_html_join("", '<div><b>{}</b> <span class="nowrap">{}</span></div>', seats)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **_: Any) -> Any:
        if not self.has_view_permission(request) or request.method == "POST":
            raise PermissionDenied
        if (match := self.get_object(request, object_id)) is None:
            raise Http404
        refusal = self.refusal(request, match)
        context = self.admin_site.each_context(request)
        context |= match_page.context(request, match, is_impartial=not refusal)
        context |= {"refusal": refusal, "buttons": self.buttons(request, match)}
        context["title"] = f"{match.game_name} · {self.short_id(match)}"
        return TemplateResponse(request, "admin/games/match.html", context | {"opts": self.opts})

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(sent_forms.only_once(self.give_everyone_time))
        return [path("give_time/", view, name="games_match_give_time"), *super().get_urls()]

    def give_everyone_time(self, request: HttpRequest) -> HttpResponse:
        if not request.user.has_perm(MANAGE):
            raise PermissionDenied
        form = forms.OutageForm(request.POST if request.method == "POST" else None)
        if form.is_valid():
            try:
                outage = outages.declare(staff=staff_of(request), **form.cleaned_data)
                self.log_addition(request, outage, f"Give every clock time: {outage.reason}")
                self.message_user(request, "Done. The scheduler is adding it to every clock.")
                return redirect("admin:index")
            except Problem as problem:
                form.add_error(None, problem.in_words)
        about = (
            "For an outage that the server could not see, such as a network's. Timeouts that have "
            "happened stay. Every match gets the same, your own too."
        )
        title, back = "Give every running clock more time", reverse("admin:index")
        return self.ask(request, form, title=title, about=about, back=back)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(MANAGE)

    def add_view(self, request: HttpRequest, *args: Any, **_: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = forms.NewMatchForm(request.POST if request.method == "POST" else None)
        if form.is_valid():
            by = match_actions.StaffContext(staff_of(request), form.cleaned_data["reason"])
            try:
                players = form.cleaned_data["players"]
                standing_of(request).require(staff_causes.of_table([user.id for user in players]))
                match = match_actions.create(players, form.match_settings(), by=by)
                self.log_addition(request, match, f"Create a match: {by.reason}")
                self.message_user(request, "Done. The match has started.")
                return redirect("admin:games_match_change", match.id)
            except Problem as problem:
                form.add_error(None, problem.in_words)
        about = "The match is private, has the game's usual options, and starts at once."
        back = reverse("admin:games_match_changelist")
        return self.ask(request, form, title="Create a match", about=about, back=back)

    # The buttons are in this order.
    extend = _unless_changed(match_actions.extend)
    remind = _unless_changed(match_actions.remind)
    pause = _unless_changed(match_actions.hold)
    resume = _unless_changed(match_actions.resume)
    verify = _unless_changed(match_actions.verify)

    @StaffAction(
        "Show the secrets", match_page.VIEW_SECRETS, lambda match: match.is_under_way, in_bulk=False
    )
    def reveal(self, match: Match, confirmed: Confirmed) -> None:
        """You will see every hand, the deck and the seed, for 15 minutes or until the next move."""
        match_actions.reveal(match.id, by=staff_context(confirmed))
        match_page.open_secrets(confirmed.request, match)

    skip = _unless_changed(match_actions.skip)
    forfeit = _unless_changed(match_actions.forfeit)
    abort = _unless_changed(match_actions.abort)
    void_rating = _unless_changed(match_actions.void_rating)
