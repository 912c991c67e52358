"""A club's code, and the requests to join that it leads to."""

from typing import Annotated, TypeAlias
from uuid import UUID

from msgspec import Meta, Struct
from rest_framework.request import Request

from accounts.devices.callers import Adult, Caller
from accounts.models import Membership
from games.clubs import access, joining, moderation
from games.clubs.api.clubs import ClubId
from games.clubs.schemas import (
    ClubCode,
    ClubJoining,
    ClubMember,
    ClubName,
    ClubPreview,
    ClubRequest,
    guardians_by_member,
)
from games.matches.inputs import PlayerId
from games.matches.reading.schemas import Player
from webapi.limits.rates import client_address
from webapi.problems import Forbidden, NotFound, QuotaExceeded
from webapi.routing.answers import Accepted, Created
from webapi.routing.inputs import Body, Query, path_part
from webapi.routing.paging import CursorQuery, Next, newest_first, next_url
from webapi.routing.routes import operation

Code: TypeAlias = Annotated[str, path_part("code", str)]


class JoinClub(Struct):
    """A code is read whatever its case, spaces or dashes."""

    code: ClubCode
    child: Annotated[UUID | None, Meta(description="To ask for your child instead.")] = None
    club_name: Annotated[
        ClubName | None,
        Meta(description="What your child will see. Send the `name` that you were shown."),
    ] = None


class ClubJoiningPage(Struct):
    results: list[ClubJoining]
    next: Next


class ClubRequestPage(Struct):
    results: list[ClubRequest]
    next: Next


@operation("See the club that a code leads to")
def preview_club_code(request: Request, user: Adult, code: Code) -> ClubPreview:
    with joining.counting_wrong_codes(user, network=client_address(request)):
        return ClubPreview.of(joining.find(code, asker=user), viewer=user)


@operation("Report that club's name to staff")
def report_club_code(request: Request, user: Adult, code: Code) -> None:
    with joining.counting_wrong_codes(user, network=client_address(request)):
        club = joining.find(code, asker=user)
    moderation.report_name(club, by=user)


@operation("Ask to join a club, or ask for your child", errors=[NotFound, QuotaExceeded])
def join_club(request: Request, user: Adult, body: Body[JoinClub]) -> Accepted[ClubJoining]:
    """It waits for a leader. Asking again changes nothing."""
    with joining.counting_wrong_codes(user, network=client_address(request)):
        asked = joining.ask(code=body.code, by=user, child_id=body.child, club_name=body.club_name)
    return Accepted(ClubJoining.of(asked, viewer=user))


@operation("List your requests to join clubs and your children's, newest first")
def list_own_club_requests(user: Adult) -> ClubJoiningPage:
    rows = Membership.objects.waiting().looked_after_by(user).select_related("club", "user")
    return ClubJoiningPage([ClubJoining.of(row, viewer=user) for row in rows.order_by("-id")], None)


@operation("List who asks to join a club, newest first", errors=[Forbidden], compress=True)
def list_club_requests(
    request: Request, user: Caller, club_id: ClubId, query: Query[CursorQuery]
) -> ClubRequestPage:
    rows = joining.requests_for(access.led_by(user, club_id))
    found, more = newest_first(rows, limit=query.limit, cursor=query.cursor, tie="user_id")
    page = [
        ClubRequest(Player.of(each.user, viewer=user), guardians, each.created_at)
        for each, guardians in zip(found, guardians_by_member(found, viewer=user), strict=True)
    ]
    return ClubRequestPage(page, next_url(request, "cursor", more))


@operation("Admit them", errors=[Forbidden, QuotaExceeded])
def admit_member(
    user: Caller, club_id: ClubId, player_id: PlayerId
) -> Created[ClubMember] | ClubMember:
    """The guardians of the club's children are told of a new child."""
    member, is_new = joining.admit(club_id, player_id, by=user)
    shown = ClubMember.of(member, viewer=user)
    return Created(shown) if is_new else shown


@operation("Refuse a request, or take back your own or your child's", errors=[Forbidden])
def drop_club_request(user: Caller, club_id: ClubId, player_id: PlayerId) -> None:
    """Nobody is told."""
    joining.drop_request(club_id, player_id, by=user)
