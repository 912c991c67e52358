"""A child's friends, as a guardian chooses and names them."""

from typing import Annotated, TypeAlias
from uuid import UUID

from msgspec import Meta, Struct
from rest_framework.request import Request

from accounts import models
from accounts.contacts import names
from accounts.devices.callers import Adult
from accounts.families import children
from accounts.friends import friend_requests, friends
from games.matches.reading.schemas import Player
from games.players import parting
from games.players.api.children import OwnChild
from games.players.api.friends import (
    Befriended,
    Friend,
    FriendCode,
    FriendPage,
    FriendsName,
    answer,
    page_of_friends,
)
from webapi.limits.rates import client_address
from webapi.problems import QuotaExceeded
from webapi.routing.answers import Created
from webapi.routing.inputs import Body, OptionalBody, Query, path_id
from webapi.routing.paging import CursorQuery, Next, newest_first, next_url
from webapi.routing.routes import operation
from webapi.routing.schemas import Time

FriendId: TypeAlias = Annotated[UUID, path_id("friend", of="player")]


class FriendName(Struct):
    name: FriendsName


class OptionalFriendName(Struct):
    name: FriendsName | None = None


class Approval(Struct):
    """With no `name`, your child sees the one in the request."""

    name: FriendsName | None = None
    siblings: Annotated[
        bool | list[UUID],
        Meta(description="The ids of your other children to approve for, or true for all."),
    ] = False


class FriendRequest(Struct):
    """If the asker is a child, `guardians` are all of theirs, and `guardian` the first."""

    player: Player
    guardian: Player | None
    guardians: list[Player]
    created_at: Time

    @classmethod
    def of(cls, request: models.FriendRequest, *, viewer: models.User) -> "FriendRequest":
        asker = request.asker
        adults = [Player.of(each, viewer=viewer) for each in asker.guardians() if asker.is_child]
        player = Player.called(names.standing_in(asker, request.name_of_asker), asker)
        return cls(player, adults[0] if adults else None, adults, request.created_at)


class FriendRequestPage(Struct):
    results: list[FriendRequest]
    next: Next


@operation("Get the code with which somebody asks to be a child's friend")
def get_child_friend_code(guardian: Adult, child: OwnChild) -> FriendCode:
    return FriendCode(friends.code_of(children.require_active(child)))


@operation("Replace it")
def replace_child_friend_code(guardian: Adult, child: OwnChild) -> FriendCode:
    return FriendCode(friends.replace_code(children.require_active(child)))


@operation(
    "List a child's friends, newest first, under the names that the child sees", compress=True
)
def list_child_friends(
    request: Request, guardian: Adult, child: OwnChild, query: Query[CursorQuery]
) -> FriendPage:
    return page_of_friends(request, child, query)


@operation("Make a child friends with a code's owner", errors=[QuotaExceeded])
def add_child_friend(
    request: Request, guardian: Adult, child: OwnChild, body: Body[FriendCode]
) -> Befriended:
    """Another child's code gives 202: they are friends once that child's guardian approves."""
    outcome = friend_requests.ask_by_code(
        user=children.require_active(child),
        code=body.code,
        by=guardian,
        name=_checked(body.name),
        network=client_address(request),
    )
    return answer(outcome, viewer=child)


@operation("Make a child friends with a friend of the family", errors=[QuotaExceeded])
def ask_family_friend(
    guardian: Adult, child: OwnChild, friend_id: FriendId, body: OptionalBody[OptionalFriendName]
) -> Befriended:
    """It needs no code, and answers a `missing_friendship`. For another child, it gives 202."""
    outcome = friend_requests.ask_family_friend(
        child=children.require_active(child),
        other_id=friend_id,
        by=guardian,
        name=_checked(body.name),
    )
    return answer(outcome, viewer=child)


@operation("Change the name that a child sees for a friend")
def rename_child_friend(
    guardian: Adult, child: OwnChild, friend_id: FriendId, body: Body[FriendName]
) -> Friend:
    name = children.checked_nickname(body.name, field="name")
    return Friend.of(friends.rename(child, friend_id, to=name), viewer=child)


@operation("End one of a child's friendships")
def remove_child_friend(guardian: Adult, child: OwnChild, friend_id: FriendId) -> None:
    """The two part in any lobby. A match that has started goes on."""
    with parting.afterwards() as changed:
        changed += friends.unfriend(child, friend_id)


@operation("List who asks to be a child's friend, newest first", compress=True)
def list_friend_requests(
    request: Request, guardian: Adult, child: OwnChild, query: Query[CursorQuery]
) -> FriendRequestPage:
    rows = child.friend_requests.filter(asker__is_active=True).select_related("asker")
    found, more = newest_first(rows, limit=query.limit, cursor=query.cursor, tie="asker_id")
    page = [FriendRequest.of(each, viewer=guardian) for each in found]
    return FriendRequestPage(page, next_url(request, "cursor", more))


@operation("Approve a request", errors=[QuotaExceeded])
def approve_friend_request(
    guardian: Adult, child: OwnChild, friend_id: FriendId, body: OptionalBody[Approval]
) -> Created[Friend] | Friend:
    """If the asker is a child, their guardian is asked in turn about any `siblings`."""
    friendship, is_new = friend_requests.approve(
        child=children.require_active(child),
        asker_id=friend_id,
        by=guardian,
        name=_checked(body.name),
        siblings=body.siblings,
    )
    shown = Friend.of(friendship, viewer=child)
    return Created(shown) if is_new else shown


@operation("Refuse it")
def refuse_friend_request(guardian: Adult, child: OwnChild, friend_id: FriendId) -> None:
    """The asker is not told. The child's code is replaced, so that they cannot ask again."""
    with parting.afterwards() as changed:
        changed += friend_requests.refuse(child=child, asker_id=friend_id, by=guardian)


def _checked(name: str | None) -> str | None:
    return name and children.checked_nickname(name, field="name")
