"""A club and its members."""

from typing import Annotated, TypeAlias
from uuid import UUID

from django.db.models import Q
from msgspec import Struct
from rest_framework.request import Request

from accounts.contacts import rule
from accounts.devices.callers import Adult, Caller
from games.clubs import access, leading, leaving, moderation
from games.clubs.schemas import Club, ClubMember, ClubName
from games.matches.inputs import PlayerId
from webapi.http.lanes import LONG_CHANGES
from webapi.problems import Forbidden, IdempotencyKeyReused, QuotaExceeded
from webapi.routing.answers import Created
from webapi.routing.inputs import Body, IdempotencyKey, Query, path_id
from webapi.routing.paging import CursorQuery, Next, newest_first, next_url
from webapi.routing.routes import operation

ClubId: TypeAlias = Annotated[UUID, path_id("club", of="club")]


class ClubNaming(Struct):
    """A name has at most 40 characters, and is filtered."""

    name: ClubName


class ClubPage(Struct):
    results: list[Club]
    next: Next


class ClubMemberPage(Struct):
    results: list[ClubMember]
    next: Next


@operation("List your clubs and your children's, newest first")
def list_clubs(user: Caller) -> ClubPage:
    return ClubPage([Club.of(part, viewer=user) for part in access.parts(user)], None)


@operation("Make a club that you lead", errors=[QuotaExceeded, IdempotencyKeyReused])
def create_club(user: Adult, body: Body[ClubNaming], key: IdempotencyKey) -> Created[Club] | Club:
    club, is_new = leading.create(founder=user, name=body.name, key=key)
    shown = Club.of(access.part_in(club.id, viewer=user), viewer=user)
    return Created(shown) if is_new else shown


@operation("Get a club")
def get_club(user: Caller, club_id: ClubId) -> Club:
    return Club.of(access.part_in(club_id, viewer=user), viewer=user)


@operation("Rename a club that you lead", errors=[Forbidden])
def rename_club(user: Caller, club_id: ClubId, body: Body[ClubNaming]) -> Club:
    """Each child keeps the name that their guardian saw."""
    leading.rename(club_id, to=body.name, by=user)
    return Club.of(access.part_in(club_id, viewer=user), viewer=user)


@operation("Close a club for good", errors=[Forbidden])
def close_club(user: Caller, club_id: ClubId) -> None:
    """Only its first leader can. Its members are told, and its leagues are cancelled."""
    leaving.close_as_leader(club_id, by=user)


@operation("Replace a club's code", errors=[Forbidden])
def replace_club_code(user: Caller, club_id: ClubId) -> Club:
    leading.replace_code(club_id, by=user)
    return Club.of(access.part_in(club_id, viewer=user), viewer=user)


@operation("Report a club's name to staff", errors=[Forbidden])
def report_club(user: Caller, club_id: ClubId) -> None:
    moderation.report_name(access.part_in(club_id, viewer=user).club, by=user)


@operation("List a club's members, newest first", compress=True)
def list_members(
    request: Request, user: Caller, club_id: ClubId, query: Query[CursorQuery]
) -> ClubMemberPage:
    """Its children are listed only for each other, their guardians and the leaders."""
    part = access.part_in(club_id, viewer=user)
    rows = part.club.members().select_related("user")
    if not part.leads:
        hidden = rows.of_children()
        if part.sees_children:
            refused = Q(user__in=user.friend_refusals.values("other")) if user.is_child else Q()
            hidden = hidden.filter(Q(user__in=rule.kept_from(user)) | refused)
        rows = rows.exclude(id__in=hidden.values("id"))
    found, more = newest_first(rows, limit=query.limit, cursor=query.cursor, tie="user_id")
    page = [ClubMember.of(each, viewer=user) for each in found]
    return ClubMemberPage(page, next_url(request, "cursor", more))


@operation(
    "Leave a club, take your child out, or remove a member", errors=[Forbidden], lane=LONG_CHANGES
)
def remove_member(user: Caller, club_id: ClubId, player_id: PlayerId) -> None:
    """They forfeit what is left of its leagues. If the last leader leaves, the club closes."""
    leaving.remove(club_id, player_id, by=user)


@operation("Make a member a leader", errors=[Forbidden])
def add_leader(user: Caller, club_id: ClubId, player_id: PlayerId) -> ClubMember:
    """The guardians of the club's children are told."""
    return ClubMember.of(leading.name_leader(club_id, player_id, by=user), viewer=user)


@operation("Step down, or make a later leader a member again", errors=[Forbidden])
def remove_leader(user: Caller, club_id: ClubId, player_id: PlayerId) -> None:
    leading.unname_leader(club_id, player_id, by=user)
