"""Notices, and their deliveries by mail and push."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from accounts.moderation.staff_emails import Reports
from accounts.names.matching import match_key
from accounts.notifications.models import Delivery, Notice
from accounts.sending import by_hand
from accounts.sending.by_hand import TroubleFilter
from accounts.staff.impartial import NO_ROWS, ImpartialAdmin
from accounts.staff.own_cause import Cause, Standing
from games.matches import staff_causes
from games.models import Seat
from webapi.admin.actions import ActionAdmin, Confirmed, StaffAction
from webapi.admin.lists import BigTableAdmin

CHANGE = "notifications.change_delivery"


def hidden_from(standing: Standing, *, via: str = "") -> Q:
    """Pick the notices that this reader must not see. `via` leads from a row to its notice."""
    return _of_hidden_reports(standing, via) | _to_opponents(standing, via)


def _to_opponents(standing: Standing, via: str) -> Q:
    """Pick what others are told in a match that the family is playing. It can give a plan away."""
    seats = Seat.objects.filter(user__in=standing.family, match__ended_at=None)
    in_their_match = Q(**{f"{via}match__in": list(seats.values_list("match", flat=True))})
    return in_their_match & ~Q(**{f"{via}user__in": standing.family})


def _of_hidden_reports(standing: Standing, via: str) -> Q:
    """Pick the mail that told colleagues of a report which this reader must not know of."""
    if not (ids := {report.id for report in standing.hidden_reports}):
        return NO_ROWS
    # Only present staff's mail is read, which an index finds. Former staff's is all hidden.
    mail = Notice.objects.filter(kind=Reports.name, user__is_staff=True).values_list("id", "params")
    # Mail from before 0.3 does not say which reports it was about.
    telling = [id for id, params in mail if ids.intersection(params.get("reports", ids))]
    to_former_staff = Q(**{f"{via}kind": Reports.name, f"{via}user__is_staff": False})
    return Q(**{f"{via}id__in": telling}) | to_former_staff


class ByUsername(ImpartialAdmin, BigTableAdmin):
    """Searches its one `search_fields` column for a whole username, which an index can find."""

    search_help_text = "A username."

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        key = match_key(search_term)
        return queryset.filter(**{self.search_fields[0]: key}) if key else queryset, False


class NoticeAdmin(ByUsername):
    list_display = ["created_at", "user", "kind", "__str__", "read", "withdrawn"]
    exclude = ["params"]  # They can hold a plan, and so a player's cards.
    lookups = ("user",)
    ordering = ["-id"]
    search_fields = ["user__username_key"]

    def cause(self, subject: Notice) -> Cause:
        return staff_causes.of_message(
            about=[subject.user_id], match=subject.match, is_waiting=False
        )

    def hidden_rows(self, standing: Standing) -> Q:
        return hidden_from(standing)


class DeliveryAdmin(ByUsername, ActionAdmin):
    list_display = ["id", "notice__user", "channel", "status", "attempts", "about"]
    list_filter = ["status", TroubleFilter]
    lookups = ("channel",)
    list_select_related = ["notice__user"]
    ordering = ["-id"]
    search_fields = ["notice__user__username_key"]

    def cause(self, subject: Delivery) -> Cause:
        notice, is_waiting = subject.notice, subject.status == Delivery.Status.PENDING
        return staff_causes.of_message(
            about=[notice.user_id], match=notice.match, is_waiting=is_waiting
        )

    def hidden_rows(self, standing: Standing) -> Q:
        return hidden_from(standing, via="notice__")

    def own_rows(self, standing: Standing) -> Q:
        theirs = Q(notice__user__in=standing.family | standing.disputants)
        return theirs | self.hidden_rows(standing)

    @admin.display(description="notice, and why it is not sent")
    def about(self, row: Delivery) -> str:
        return format_html('<div class="wrapped">{}<br><b>{}</b></div>', row.notice, row.why)

    @StaffAction("Retry", CHANGE, offered=by_hand.can_be_retried)
    def retry(self, row: Delivery, confirmed: Confirmed) -> None:
        """It is tried afresh at the next sweep, unless it is no longer true by then."""
        by_hand.retry(row)

    @StaffAction("Dismiss", CHANGE, offered=by_hand.can_be_dismissed)
    def dismiss(self, row: Delivery, confirmed: Confirmed) -> None:
        """It is not tried again, and leaves the front page. Its error is kept."""
        by_hand.dismiss(row)
