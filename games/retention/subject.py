from typing import Annotated
from uuid import UUID

from django.db.models import Q
from msgspec import Meta, Struct

from accounts.models import Device, User
from games.models import PastMeetings
from games.retention import accounts, matches, notices
from turnpost.subjects import Subject
from webapi.routing.schemas import Time


class ExportedRecord(Struct):
    game: str
    with_people: bool
    played: int
    won: int


class ExportedMeetings(Struct):
    """`ahead` is how often you ranked above them."""

    opponent: UUID
    game: str
    played: int
    ahead: int
    behind: int


class ExportedPace(Struct):
    """A turn that timed out is null."""

    started_at: Time
    turn_seconds: list[float | None]


class DeletedMatches(Struct):
    """What your profile keeps of matches that have been deleted."""

    records: list[ExportedRecord]
    meetings: list[ExportedMeetings]
    pace: list[ExportedPace]


class Export(Struct):
    last_used_at: Time
    warned_at: Annotated[
        Time | None, Meta(description="When the warning went out that this account is unused.")
    ]
    deleted_matches: DeletedMatches


def export(user: User, asking: Device) -> Export:
    records = user.past_records.order_by("id").values_list(*ExportedRecord.__struct_fields__)
    meetings = user.past_meetings.order_by("id").values_list(*ExportedMeetings.__struct_fields__)
    paces = user.past_paces.order_by("started_at", "seat_id")
    deleted = DeletedMatches(
        records=[ExportedRecord(*row) for row in records],
        meetings=[ExportedMeetings(*row) for row in meetings],
        pace=[ExportedPace(each.started_at, each.turns) for each in paces],
    )
    return Export(user.used_at, user.warned_at, deleted)


def erase(user: User) -> None:
    user.past_records.all().delete()
    user.past_paces.all().delete()
    PastMeetings.objects.filter(Q(user=user) | Q(opponent=user)).delete()


SUBJECT = Subject(
    notices=[notices.AccountUnused, notices.AccountUnusedLetter],
    chores=[accounts.review_some, matches.delete_some],
    export=export,
    erase=erase,
)
