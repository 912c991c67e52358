"""Reporting a club's name, and what staff do about one."""

from uuid import UUID

from django.db import transaction
from django.db.models import F

from accounts.models import Club, Membership, Report, User
from accounts.moderation import reports
from games.clubs import access, club_names, notices
from games.webhooks import events
from webapi.problems import Forbidden


@transaction.atomic
def report_name(club: Club, *, by: User) -> None:
    """Report whoever named the club or, if they have left, its first leader."""
    in_order = club.members().order_by("-named_club", F("leads_since").asc(nulls_last=True), "id")
    if not (named_by := in_order.select_related("user").first()):
        raise access.NoSuchClub
    reason = Report.Reason.OFFENSIVE_NAME
    if report := reports.file(reporter=by, user=named_by.user, reason=reason, club=club):
        events.report_created(report)


@transaction.atomic
def rename(club_id: UUID, *, to: str) -> None:
    """Give a club a name from staff, which its children see too. It stays until it is unlocked."""
    if (club := access.lock(club_id)).closed_at:
        raise Forbidden("The club has closed.")
    club.name, club.name_locked = club_names.checked(to), True
    club.save(update_fields=["name", "name_locked"])
    Membership.objects.filter(club=club).exclude(club_name="").update(club_name=club.name)
    notices.renamed_by_staff(club)


def unlock_name(club_id: UUID) -> None:
    Club.objects.filter(id=club_id).update(name_locked=False)
