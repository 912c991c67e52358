from typing import Annotated
from uuid import UUID

from django.urls import re_path
from msgspec import Meta, Struct

from accounts.contacts import names
from accounts.models import Club, Device, Membership, User
from games.clubs import admin, leaving, limits, notices
from games.clubs.api import clubmates, clubs, joining
from games.clubs.clubmates import tell_of_new_guardians
from games.clubs.pages import club_page
from games.matches.catch_up import Steps
from turnpost.subjects import Subject
from webapi.routing.routes import route
from webapi.routing.schemas import Time

CLUB = "api/v1/clubs/<club>"
CHILDS_CLUB = "api/v1/me/children/<player>/clubs/<club>"


class ExportedClubmate(Struct):
    player: UUID
    name: str


class ExportedMembership(Struct):
    club: UUID
    name: str
    created_at: Time
    admitted_at: Time | None
    leads_since: Time | None
    clubmates: Annotated[
        list[ExportedClubmate], Meta(description="For a child, the names that were approved.")
    ]


class Export(Struct):
    clubs: list[ExportedMembership]


def export(user: User, asking: Device) -> Export:
    return Export([_exported(each) for each in user.memberships.order_by("id")])


def _exported(member: Membership) -> ExportedMembership:
    named = member.clubmate_names.select_related("clubmate__user").order_by("id")
    others = [each.clubmate.user for each in named]
    return ExportedMembership(
        club=member.club_id,
        name=names.of_club(member),
        created_at=member.created_at,
        admitted_at=member.admitted_at,
        leads_since=member.leads_since,
        clubmates=[ExportedClubmate(o.id, str(names.seen(o, by=member.user))) for o in others],
    )


def review(user: User) -> Steps:
    yield from leaving.end_lapsed(user)
    yield from tell_of_new_guardians(user)


SUBJECT = Subject(
    routes=[
        route("api/v1/clubs", get=clubs.list_clubs, post=clubs.create_club),
        route("api/v1/clubs/join", post=joining.join_club),
        route("api/v1/club_codes/<code>", get=joining.preview_club_code),
        route("api/v1/club_codes/<code>/report", post=joining.report_club_code),
        route("api/v1/me/club_requests", get=joining.list_own_club_requests),
        route(CLUB, get=clubs.get_club, patch=clubs.rename_club, delete=clubs.close_club),
        route(f"{CLUB}/code", post=clubs.replace_club_code),
        route(f"{CLUB}/report", post=clubs.report_club),
        route(f"{CLUB}/requests", get=joining.list_club_requests),
        route(
            f"{CLUB}/requests/<player>", post=joining.admit_member, delete=joining.drop_club_request
        ),
        route(f"{CLUB}/members", get=clubs.list_members),
        route(f"{CLUB}/members/<player>", delete=clubs.remove_member),
        route(f"{CLUB}/leaders/<player>", put=clubs.add_leader, delete=clubs.remove_leader),
        route(CHILDS_CLUB, patch=clubmates.rename_child_club),
        route(
            f"{CHILDS_CLUB}/clubmates",
            get=clubmates.list_clubmates,
            patch=clubmates.approve_clubmate_names,
        ),
        route(
            f"{CHILDS_CLUB}/clubmates/<clubmate>/refusal",
            put=clubmates.refuse_clubmate,
            delete=clubmates.allow_clubmate,
        ),
        re_path(r"^club/(?P<code>[^/]+)/?$", club_page),
    ],
    limits=[
        limits.WRONG_CODES,
        limits.WRONG_CODES_IN_ALL,
        limits.NEW_CLUBS,
        limits.NEW_REQUESTS,
        limits.NEW_LEADERS,
        limits.CLUBS,
        limits.MEMBERS,
        limits.REQUESTS,
    ],
    notices=[notices.ClubRequest, notices.NewClubmate, notices.ClubChanged],
    admin={Club: admin.ClubAdmin},
    chores=[leaving.empty_closed],
    review=review,
    export=export,
    erase=leaving.end_lapsed,
)
