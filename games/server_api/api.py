import unicodedata
from dataclasses import replace
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct
from rest_framework.request import Request

from accounts.schemas import DeviceName, Name, Session, User, tidy_device_name
from games.matches import loading
from games.matches.inputs import MatchId
from games.matches.reading import schemas
from games.matches.reading.showing import show_match
from games.models import Match
from games.players import deletion
from games.server_api import matches, users
from games.server_api.calls import Call, recorded
from games.server_api.matches import NewServerMatch
from webapi.http.lanes import DELETIONS
from webapi.problems import Forbidden, IdempotencyKeyReused, Invalid, NotFound, QuotaExceeded
from webapi.routing.answers import Created
from webapi.routing.inputs import Body, IdempotencyKey, OptionalBody, path_part
from webapi.routing.routes import operation

LONGEST_ID = 255


def _external_id(request: Request) -> str:
    """Read the id exactly. Tidying it, as other parts of a path are, could join two people."""
    assert request.parser_context
    id: str = request.parser_context["kwargs"]["external_id"]
    if len(id) > LONGEST_ID or not id.isprintable() or "\ufffd" in id:
        problem = f"Expected at most {LONGEST_ID} printable characters, in UTF-8."
    elif id != unicodedata.normalize("NFC", id.strip()):
        problem = "Expected Unicode's form NFC, and no space at either end."
    elif request.path.endswith(f"/users/{id}/"):
        problem = "Expected no slash in it or after it."
    else:
        return id
    raise Invalid.field("external_id", "invalid", problem)


ExternalId: TypeAlias = Annotated[str, replace(path_part("external_id", str), read=_external_id)]


class ServerUserChanges(Struct):
    """With no `username`, a new account gets a generated one, and a known one keeps its own."""

    username: Name | None = None


class ServerUser(Struct):
    user: User
    closed: Annotated[bool, Meta(description="Staff have closed it, so it gets no token.")]


class ServerDevice(Struct):
    device_name: DeviceName | None = None


@operation("Make or find the account for one of your users")
def put_server_user(
    call: Call, external_id: ExternalId, body: OptionalBody[ServerUserChanges]
) -> Created[ServerUser] | ServerUser:
    """`external_id` is your own id for them. Its case counts."""
    earlier = users.find(external_id)
    with recorded(call, "Put an account", about=earlier):
        user, is_new = users.ensure(external_id, username=body.username)
        call.user_id = user.id
        is_renamed = earlier and earlier.username != user.username
        call.outcome = "made" if is_new else "renamed" if is_renamed else "found"
    found = ServerUser(User.of(user), closed=not user.is_active)
    return Created(found) if is_new else found


@operation("Erase that account", errors=[Forbidden], lane=DELETIONS)
def delete_server_user(call: Call, external_id: ExternalId) -> None:
    """It does all that `DELETE /me` does. An id that has no account is no error."""
    with recorded(call, "Erase an account", about=(user := users.find(external_id))):
        if user:
            users.require_no_staff(user)
            deletion.erase(user.id)


@operation("Get a token for one of that user's devices", errors=[Forbidden])
def add_server_token(
    call: Call, external_id: ExternalId, body: OptionalBody[ServerDevice], key: IdempotencyKey
) -> Created[Session]:
    """With the same `Idempotency-Key`, it gives the same token for ten minutes."""
    with recorded(call, "Sign a device in", about=users.find(external_id)):
        name = tidy_device_name(body.device_name)
        user, token = users.sign_in(external_id, device_name=name, key=key)
    return Created(Session(token, User.of(user)))


@operation("Sign that user out everywhere", errors=[Forbidden])
def revoke_server_tokens(call: Call, external_id: ExternalId) -> None:
    with recorded(call, "Sign all devices out", about=users.find(external_id)):
        users.sign_out(external_id)


@operation("Start a match", errors=[Forbidden, QuotaExceeded, IdempotencyKeyReused])
def start_server_match(
    call: Call, body: Body[NewServerMatch], key: IdempotencyKey
) -> Created[schemas.Match]:
    """It is private, and dealt at once. A refusal can reveal a block, so show it to no player."""
    with recorded(call, "Start a match"):
        match = matches.start(body, key=key)
        call.match_id = match.id
    return Created(show_match(match, viewer=None))


@operation("Get any match, as a spectator sees it", compress=True)
def get_server_match(call: Call, match_id: MatchId) -> schemas.Match:
    call.match_id = match_id
    with recorded(call, "Read a match"):
        if not (found := loading.with_rosters(Match.objects.filter(id=match_id))):
            raise NotFound("There is no such match.")
    return show_match(found[0], viewer=None)
