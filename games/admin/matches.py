"""The admin's pages for matches. Nothing here writes a row: each action calls `match_actions`."""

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
from games.clocks import outages
from games.matches import staff_causes
from games.models import Match, Seat
from webapi.admin import sent_forms
from webapi.admin.actions import ActionAdmin, Alarm, Confirmed, StaffAction
from webapi.problems import Problem

MANAGE = "games.manage_match"


def staff_context(confirmed: Confirmed) -> match_actions.StaffContext:
    return match_actions.StaffContext(staff_of(confirmed.request), confirmed.form["reason"])


def _seen(match: Match, confirmed: Confirmed) -> match_actions.Seen:
    """Name the match as the page showed it, so that an action on a changed one is refused."""
    is_current = confirmed.stamp == str(match.revision)
    return match_actions.Seen(match.id, match.revision if is_current else -1)


def _is_active(match: Match) -> bool:
    return match.status == Match.Status.ACTIVE


class MatchAdmin(ImpartialAdmin, ActionAdmin):
    list_display = ["short_id", "game_name", "players", "state", "moves", "waiting_on"]
    list_filter = [match_list.GameFilter, "status", match_list.TroubleFilter]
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
        return f"{subject.game_name} {self.short_id(subject)}: {self.players(subject)}"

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

    @StaffAction(
        "Extend the deadline",
        "games.extend_match",
        offered=lambda match: match.waited_on,
        fields=lambda match: {"length": forms.Hours("Hours to add")},
    )
    def extend(self, match: Match, confirmed: Confirmed) -> None:
        """Whoever is waited on gets more time. A deadline that has passed is extended from now."""
        length = confirmed.form["length"]
        match_actions.extend(_seen(match, confirmed), length=length, by=staff_context(confirmed))

    @StaffAction("Send a reminder", "games.remind_match", offered=_is_active)
    def remind(self, match: Match, confirmed: Confirmed) -> None:
        """Whoever is waited on is reminded again, by the channels that they have chosen."""
        match_actions.remind(_seen(match, confirmed), by=staff_context(confirmed))

    @StaffAction("Pause", MANAGE, offered=lambda m: m.is_under_way and not m.is_held_by_staff)
    def pause(self, match: Match, confirmed: Confirmed) -> None:
        """The clocks stop and no move is taken. The players cannot end this pause."""
        match_actions.hold(_seen(match, confirmed), by=staff_context(confirmed))

    @StaffAction("Resume", MANAGE, offered=lambda match: match.status == Match.Status.PAUSED)
    def resume(self, match: Match, confirmed: Confirmed) -> None:
        """The clocks run again, with the time that they had left."""
        match_actions.resume(_seen(match, confirmed), by=staff_context(confirmed))

    @StaffAction("Verify and rebuild", MANAGE, offered=lambda m: m.version and m.can_be_shown)
    def verify(self, match: Match, confirmed: Confirmed) -> str:
        """The match is compared with its log, and rebuilt from the log if they differ."""
        if (
            finding := match_actions.verify(_seen(match, confirmed), by=staff_context(confirmed))
        ) is None:
            return "It agrees with its log."
        if finding.repaired:
            return f"It has been rebuilt. Found: {finding.fault}."
        return Alarm(f"It cannot be rebuilt: {finding.fault}. Abort it, or restore a backup.")

    @StaffAction(
        "Show the secrets", match_page.VIEW_SECRETS, lambda match: match.is_under_way, in_bulk=False
    )
    def reveal(self, match: Match, confirmed: Confirmed) -> None:
        """You will see every hand, the deck and the seed, for 15 minutes or until the next move."""
        match_actions.reveal(match.id, by=staff_context(confirmed))
        match_page.open_secrets(confirmed.request, match)

    @StaffAction("Skip the turn", MANAGE, offered=_is_active, dangerous=True)
    def skip(self, match: Match, confirmed: Confirmed) -> None:
        """Whoever is waited on is skipped now. It does not count as one of their timeouts."""
        match_actions.skip(_seen(match, confirmed), by=staff_context(confirmed))

    @StaffAction(
        "Forfeit a seat",
        MANAGE,
        offered=lambda match: match.is_under_way,
        fields=lambda match: {"seat": forms.seat_choice(match)},
        in_bulk=False,
        dangerous=True,
    )
    def forfeit(self, match: Match, confirmed: Confirmed) -> None:
        """The player is out, and ranks below those who stay. This cannot be undone."""
        match_actions.forfeit(
            _seen(match, confirmed), number=confirmed.form["seat"], by=staff_context(confirmed)
        )

    @StaffAction("Abort", MANAGE, offered=lambda match: not match.is_over, dangerous=True)
    def abort(self, match: Match, confirmed: Confirmed) -> None:
        """The match ends with no winner. This cannot be undone."""
        match_actions.abort(_seen(match, confirmed), by=staff_context(confirmed))

    @StaffAction(
        "Void the rating", MANAGE, offered=lambda m: m.rating_status == "counted", dangerous=True
    )
    def void_rating(self, match: Match, confirmed: Confirmed) -> None:
        """Each player's gain or loss is taken back. The result stays. This cannot be undone."""
        match_actions.void_rating(_seen(match, confirmed), by=staff_context(confirmed))
