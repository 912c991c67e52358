"""The admin's pages for leagues."""

from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.staff.impartial import ImpartialAdmin
from accounts.staff.own_cause import Cause, Standing
from games.clubs import admin as clubs
from games.engine.telling import plain_picture
from games.leagues import access, leading, standings, terms
from games.matches.durations import span
from games.models import League, Pairing
from games.rules import all_games
from webapi.admin.actions import ActionAdmin, Confirmed, StaffAction
from webapi.admin.lists import link

MATCHES_SHOWN = 60


class LeagueAdmin(ImpartialAdmin, ActionAdmin):
    change_form_template = "admin/games/league.html"
    list_display = ["__str__", "in_club", "game_name", "status", "created_at", "ends_at"]
    list_filter = ["status"]
    list_select_related = ["club"]
    lookups = ("club",)
    ordering = ["-created_at"]
    search_fields = ["club__name"]
    search_help_text = "Part of its club's name, or the league's id."
    fields = [
        *("id", "in_club", "game_name", "status", "game_options", "match_clock"),
        *("created_at", "started_at", "ends_at", "ended_at"),
    ]

    def cause(self, subject: League) -> Cause:
        if_own = "You have a part in this league or its club, or somebody in your family does."
        return clubs.cause_of(subject.club_id, entries=subject.entries.all(), if_own=if_own)

    def own_rows(self, standing: Standing) -> Q:
        return Q(club__in=clubs.clubs_close_to(standing))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[League], search_term: str
    ) -> tuple[QuerySet[League], bool]:
        return queryset.filter(clubs.found_by(search_term, name="club__name")), False

    def describe(self, subject: League) -> str:
        return f"{subject}, of {subject.club}"

    @admin.display(description="club")
    def in_club(self, league: League) -> str:
        return link("accounts_club", league.club_id, league.club)

    @admin.display(description="game")
    def game_name(self, league: League) -> str:
        return game.name if (game := all_games().get(league.game)) else league.game

    @admin.display(description="options")
    def game_options(self, league: League) -> str:
        return ", ".join(f"{each.label}: {each.note}" for each in plain_picture(league.options))

    @admin.display(description="clock")
    def match_clock(self, league: League) -> str:
        clock = terms.match_settings(league).clock
        bank = f", with {span(timedelta(seconds=clock.bank_seconds))} in the bank"
        return (
            f"{span(timedelta(seconds=clock.turn_seconds))} a turn"
            f"{bank if clock.bank_seconds else ''}, then {clock.on_timeout}. "
            f"Timeouts in a row that put a player out: {clock.max_timeouts}."
        )

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any
    ) -> HttpResponse:
        league = context["original"]
        entries = list(league.entries.select_related("user").order_by("id"))
        results = (standings.WIN, standings.TIE, standings.LOSS)
        dealt = league.pairings.exclude(match=None).defer("match__snapshot").order_by("id")
        context |= {
            "standings": [
                (row, [*map(row.count, results)]) for row in standings.of(league, entries)
            ],
            "ungrouped": [entry for entry in entries if not entry.group],
            "pairings": dealt.select_related("match", "first__user", "second__user")[
                :MATCHES_SHOWN
            ],
            "most_pairings": MATCHES_SHOWN,
            "undealt": league.pairings.filter(Pairing.WAITS).count(),
        }
        return super().render_change_form(request, context, *args, **options)

    @StaffAction(
        "Cancel the league",
        "games.change_league",
        offered=lambda league: not league.is_over,
        dangerous=True,
    )
    def cancel(self, league: League, confirmed: Confirmed) -> str:
        """This is for good. The matches that are left are called off, and its entrants are told."""
        leading.cancel(access.lock(league.id))
        return "The scheduler calls off the matches that are left."
