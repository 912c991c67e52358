from uuid import UUID

from msgspec import Struct

from accounts.models import Device, Report, ReportRelative, User
from accounts.moderation import actions, admin, reports, staff_emails
from accounts.sending.queue import Source
from turnpost.subjects import Subject
from webapi.routing.schemas import Time


class ExportedReport(Struct):
    player: UUID
    reason: str
    match: UUID | None
    created_at: Time
    club: UUID | None


class Export(Struct):
    reports: list[ExportedReport]


def export(user: User, asking: Device) -> Export:
    """Give the user's own reports, but not a child's about a guardian, who may be asking."""
    made = user.reports_made.filter(is_confidential=False).order_by("id")
    return Export(
        [ExportedReport(r.user_id, r.reason, r.match, r.created_at, r.club_id) for r in made]
    )


def erase(user: User) -> None:
    user.reports.update(username="")
    user.reports_made.update(reporter=None)
    user.report_ties.all().delete()


SUBJECT = Subject(
    limits=[reports.LIMIT],
    notices=[actions.StaffRenamed, staff_emails.Reports],
    admin={Report: admin.ReportAdmin},
    sends=Source(sweep=[staff_emails.send_batch_if_due]),
    export=export,
    erase_at_once=erase,
    not_exported={ReportRelative: "It would show that a relative has been reported."},
    not_erased={Report: "It stays with no name, so that leaving hides none from staff."},
)
