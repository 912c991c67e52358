"""The admin's pages for clubs. None shows a club's code, which would let staff ask to join it."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin
from django.db.models import F, Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.models import Club, Membership, Report, User
from accounts.staff.impartial import ImpartialAdmin, standing_of
from accounts.staff.own_cause import Cause, Standing
from games.clubs import access, leaving, moderation
from games.matches import staff_causes
from games.models import Entry
from webapi.admin.actions import ActionAdmin, Confirmed, StaffAction
from webapi.problems import Forbidden

CHANGE = "accounts.change_club"
ROWS_SHOWN = 50
SHORT_ID = 8


def cause_of(club_id: UUID, *, entries: QuerySet[Entry], if_own: str) -> Cause:
    """Say whom a club concerns: members, those who ask, those reported for it, and entrants."""
    members = Membership.objects.filter(club=club_id).values_list("user")
    reported = Report.objects.filter(club=club_id).values_list("user")
    people = [id for (id,) in members.union(reported, entries.values_list("user"))]
    return replace(staff_causes.of_table(people), if_own=if_own)


def clubs_close_to(standing: Standing) -> set[UUID]:
    """Find the clubs that concern a reader's family, or the other side of one of its reports."""
    people = standing.family | standing.disputants
    joined = Membership.objects.filter(user__in=people).values_list("club")
    played_in = Entry.objects.filter(user__in=people).values_list("league__club")
    reported = {report.club_id for report in standing.own_reports if report.club_id}
    return {id for (id,) in joined.union(played_in)} | reported


def found_by(text: str, *, name: str) -> Q:
    """Pick the rows that have this text in the column `name`, or whose id starts with it."""
    named = Q((f"{name}__icontains", text := text.strip()))
    return named | Q(id__istartswith=text) if len(text) >= SHORT_ID else named


def _member_field(club: Club) -> dict[str, forms.Field]:
    users = User.objects.filter(memberships__in=club.members()).order_by("username_key")
    choices = [(u.id, f"{u.username} ({u.nickname})" if u.nickname else u.username) for u in users]
    return {"member": forms.TypedChoiceField(choices=[("", ""), *choices], coerce=UUID)}


def _is_open(club: Club) -> bool:
    return not club.closed_at


class ClubAdmin(ImpartialAdmin, ActionAdmin):
    change_form_template = "admin/games/club.html"
    list_display = ["__str__", "short_id", "led_by", "created_at", "closed_at"]
    ordering = ["-created_at"]
    search_fields = ["name"]
    search_help_text = "Part of a club's name, or its id."
    fields = ["id", "name", "name_locked", "created_at", "closed_at"]

    def cause(self, subject: Club) -> Cause:
        # Closing it cancels its leagues, in which somebody who has left may still have a place.
        entries = Entry.objects.filter(league__club=subject, league__ended_at=None)
        if_own = "You have a part in this club, or somebody in your family does."
        return cause_of(subject.id, entries=entries, if_own=if_own)

    def own_rows(self, standing: Standing) -> Q:
        return Q(id__in=clubs_close_to(standing))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        leaders = Membership.objects.admitted().exclude(leads_since=None).select_related("user")
        leading = Prefetch("memberships", leaders.order_by("leads_since", "id"), "leading")
        return super().get_queryset(request).prefetch_related(leading)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Club], search_term: str
    ) -> tuple[QuerySet[Club], bool]:
        return queryset.filter(found_by(search_term, name="name")), False

    @admin.display(description="id")
    def short_id(self, club: Club) -> str:
        return club.id.hex[:SHORT_ID]

    def led_by(self, club: Club) -> str:
        return ", ".join(each.user.username for each in vars(club)["leading"])

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any
    ) -> HttpResponse:
        club = context["original"]
        rows = club.memberships.live().select_related("user")
        in_order = rows.order_by(F("leads_since").asc(nulls_last=True), "user__username_key")
        reports = standing_of(request).visible_reports().filter(club=club)
        context |= {
            "members": in_order.admitted(),
            "requests": in_order.waiting(),
            "leagues": club.leagues.order_by("-created_at")[:ROWS_SHOWN],
            "reports": reports.order_by("-id")[:ROWS_SHOWN],
        }
        return super().render_change_form(request, context, *args, **options)

    @StaffAction(
        "Rename",
        CHANGE,
        offered=_is_open,
        fields=lambda club: {"name": forms.CharField(label="New name", max_length=300)},
        in_bulk=False,
    )
    def rename(self, club: Club, confirmed: Confirmed) -> None:
        """Its children see the new name too. Its leaders are told, and cannot change it."""
        moderation.rename(club.id, to=confirmed.form["name"])
        self.log_change(confirmed.request, club, f"New name: {Club.objects.get(id=club.id)}")

    @StaffAction("Unlock the name", CHANGE, offered=lambda c: c.name_locked and _is_open(c))
    def unlock_name(self, club: Club, confirmed: Confirmed) -> None:
        """Its leaders can choose its name again."""
        moderation.unlock_name(club.id)

    @StaffAction(
        "Remove a member",
        CHANGE,
        offered=_is_open,
        fields=_member_field,
        in_bulk=False,
        dangerous=True,
    )
    def remove_member(self, club: Club, confirmed: Confirmed) -> None:
        """They are told, and forfeit what is left of its leagues.

        If they are its last leader, the club closes.
        """
        leaving.remove_for_staff(club.id, member_id := confirmed.form["member"])
        # After the colon, where erasure looks for names.
        self.log_change(confirmed.request, club, f"Removed: {User.objects.get(id=member_id)}")

    @StaffAction("Close the club", CHANGE, offered=_is_open, dangerous=True)
    def close(self, club: Club, confirmed: Confirmed) -> None:
        """This is for good. Its members are told, and its leagues are cancelled."""
        if (locked := access.lock(club.id)).closed_at:
            raise Forbidden("The club has closed already.")
        leaving.close(locked)
