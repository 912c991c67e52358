"""A child's clubmates, as a guardian looks them over."""

from typing import Annotated, TypeAlias
from uuid import UUID

from msgspec import Meta, Struct
from rest_framework.request import Request

from accounts.contacts import names
from accounts.devices.callers import Adult
from accounts.families import children
from games.clubs import clubmates
from games.clubs.api.clubs import ClubId, ClubNaming
from games.clubs.schemas import guardians_by_member
from games.matches.reading.schemas import Player
from games.players.api.children import Nickname, OwnChild
from webapi.routing.inputs import Body, Query, path_id
from webapi.routing.paging import CursorQuery, Next, newest_first, next_url
from webapi.routing.routes import operation
from webapi.routing.schemas import Time

ClubmateId: TypeAlias = Annotated[UUID, path_id("clubmate", of="player")]


class Clubmate(Struct):
    """`name` is what your child sees. Until you approve one it is null, and they see `username`."""

    player: Player
    guardians: list[Player]
    name: Nickname | None
    refused: bool
    joined_at: Time


class ClubmatePage(Struct):
    results: list[Clubmate]
    next: Next


class ClubmateName(Struct):
    player: UUID
    name: Nickname


class ClubmateNames(Struct):
    names: Annotated[list[ClubmateName], Meta(max_length=500)]


@operation("Change the name that a child sees for a club")
def rename_child_club(
    guardian: Adult, child: OwnChild, club_id: ClubId, body: Body[ClubNaming]
) -> None:
    clubmates.name_club(child, club_id, to=body.name, by=guardian)


@operation("List a child's clubmates from other families, newest first", compress=True)
def list_clubmates(
    request: Request, guardian: Adult, child: OwnChild, club_id: ClubId, query: Query[CursorQuery]
) -> ClubmatePage:
    rows = clubmates.of(clubmates.membership_of(child, club_id))
    found, more = newest_first(rows, limit=query.limit, cursor=query.cursor, tie="user_id")
    refused = set(child.friend_refusals.values_list("other", flat=True))
    page = [
        Clubmate(
            player=Player.called(names.seen(each.user, by=guardian, about=child), each.user),
            guardians=guardians,
            name=names.seen(each.user, by=child).nickname,
            refused=each.user_id in refused,
            joined_at=each.admitted_at or each.created_at,
        )
        for each, guardians in zip(found, guardians_by_member(found, viewer=guardian), strict=True)
    ]
    return ClubmatePage(page, next_url(request, "cursor", more))


@operation("Approve the names that a child sees for clubmates")
def approve_clubmate_names(
    guardian: Adult, child: OwnChild, club_id: ClubId, body: Body[ClubmateNames]
) -> None:
    """To approve a whole class, send back each `nickname` that you were shown."""
    checked = {
        each.player: children.checked_nickname(each.name, field=f"names.{index}.name")
        for index, each in enumerate(body.names)
    }
    clubmates.approve_names(child, club_id, checked, by=guardian)


@operation("Refuse a clubmate for your child")
def refuse_clubmate(
    guardian: Adult, child: OwnChild, club_id: ClubId, clubmate_id: ClubmateId
) -> None:
    """It holds in every club, and ends any friendship. They are not told.

    The two part in any lobby, and are not paired again. A match that has started goes on.
    """
    clubmates.refuse(child, club_id, clubmate_id, by=guardian)


@operation("Allow them again")
def allow_clubmate(
    guardian: Adult, child: OwnChild, club_id: ClubId, clubmate_id: ClubmateId
) -> None:
    clubmates.allow(child, club_id, clubmate_id, by=guardian)
