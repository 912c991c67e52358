from typing import Annotated, TypeAlias

from msgspec import Meta, Struct
from rest_framework.request import Request

from accounts.devices.callers import Adult, Caller
from accounts.friends import friend_requests, friends
from accounts.models import FriendRequest, Friendship, User
from games.matches.inputs import PlayerId
from games.matches.reading import schemas
from games.players import parting
from webapi.limits.rates import client_address
from webapi.problems import NotFound, QuotaExceeded
from webapi.routing.answers import Accepted, Created
from webapi.routing.inputs import Body, Query
from webapi.routing.paging import CursorQuery, Next, newest_first, next_url
from webapi.routing.routes import operation
from webapi.routing.schemas import Time

FriendsName = Annotated[
    str,
    Meta(min_length=1, max_length=300, description="What your child sees.", examples=["Grandpa"]),
]


class FriendCode(Struct, omit_defaults=True):
    """A code is read whatever its case, spaces or dashes.

    A guardian who types one for their child may add a `name`. Else it is the owner's present one.
    """

    code: Annotated[str, Meta(min_length=1, max_length=100, examples=["K7QM-2XWD"])]
    name: FriendsName | None = None


class Friend(Struct):
    """While it is `pending`, it is only a request, which waits for a child's guardian."""

    player: schemas.Player
    created_at: Time
    pending: bool

    @classmethod
    def of(cls, friendship: Friendship, *, viewer: User) -> "Friend":
        return cls(
            schemas.Player.of(friendship.friend, viewer=viewer), friendship.created_at, False
        )


Befriended: TypeAlias = Created[Friend] | Accepted[Friend] | Friend


class FriendPage(Struct):
    results: list[Friend]
    next: Next


@operation("Get the code that makes somebody your friend")
def get_friend_code(user: Adult) -> FriendCode:
    return FriendCode(friends.code_of(user))


@operation("Replace it")
def replace_friend_code(user: Adult) -> FriendCode:
    """Your friends stay."""
    return FriendCode(friends.replace_code(user))


@operation("List your friends, newest first", compress=True)
def list_friends(request: Request, user: Caller, query: Query[CursorQuery]) -> FriendPage:
    return page_of_friends(request, user, query)


@operation("Become friends with a code's owner", errors=[NotFound, QuotaExceeded])
def add_friend(request: Request, user: Adult, body: Body[FriendCode]) -> Befriended:
    """They are told. If you are friends already, the answer is 200.

    A child's code gives 202: you are friends once their guardian approves.
    """
    outcome = friend_requests.ask_by_code(
        user=user, code=body.code, by=user, name=None, network=client_address(request)
    )
    return answer(outcome, viewer=user)


@operation("End a friendship, for both of you")
def remove_friend(user: Caller, player_id: PlayerId) -> None:
    """Your friend code is replaced, so that they cannot come back with it."""
    with parting.afterwards() as changed:
        changed += friends.unfriend(user, player_id)


def page_of_friends(request: Request, user: User, query: CursorQuery) -> FriendPage:
    rows = user.friendships.select_related("friend")
    found, more = newest_first(rows, limit=query.limit, cursor=query.cursor, tie="friend_id")
    page = [Friend.of(each, viewer=user) for each in found]
    return FriendPage(page, next_url(request, "cursor", more))


def answer(outcome: friend_requests.Outcome, *, viewer: User) -> Befriended:
    made, is_new = outcome
    if isinstance(made, FriendRequest):
        return Accepted(Friend(schemas.Player.of(made.child, viewer=viewer), made.created_at, True))
    shown = Friend.of(made, viewer=viewer)
    return Created(shown) if is_new else shown
