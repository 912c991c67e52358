import unicodedata
from typing import Annotated, TypeAlias

from msgspec import Struct

from accounts import models
from accounts.names.matching import tidy
from accounts.schemas import DeviceName, Name, Session, User
from accounts.sign_in.api.auth import SignUpKey
from games.matches import loading
from games.matches.inputs import MatchId
from games.matches.problems import IdempotencyKeyReused
from games.matches.reading import schemas
from games.matches.reading.showing import show_match
from games.models import Match
from games.players import deletion
from games.server_api import matches, users
from games.server_api.calls import Call, recorded
from games.server_api.matches import NewServerMatch
from webapi.http.lanes import DELETIONS
from webapi.problems import Forbidden, Invalid, NotFound, QuotaExceeded
from webapi.routing.answers import Created
from webapi.routing.inputs import Body, IdempotencyKey, OptionalBody, path_part
from webapi.routing.routes import operation

LONGEST_ID = 255


def _checked_id(given: str) -> str:
    external_id = unicodedata.normalize("NFC", given)
    if not (0 < len(external_id) <= LONGEST_ID and external_id.isprintable()):
        message = f"Expected 1 to {LONGEST_ID} printable characters."
        raise Invalid.field("external_id", "invalid", message)
    return external_id


ExternalId: TypeAlias = Annotated[str, path_part("external_id", _checked_id)]


class ServerUserChanges(Struct):
    """With no `username`, a new account gets a generated one, and a known one keeps its own."""

    username: Name | None = None


class ServerUser(Struct):
    user: User


class ServerDevice(Struct):
    device_name: DeviceName | None = None


@operation("Make or find the account for one of your users")
def put_server_user(
    call: Call, external_id: ExternalId, body: OptionalBody[ServerUserChanges]
) -> Created[ServerUser] | ServerUser:
    """`external_id` is your own id for them. Its case counts."""
    with recorded(call, "Make or find an account"):
        user, is_new = users.ensure(external_id, username=body.username)
        call.user_id = user.id
    found = ServerUser(User.of(user))
    return Created(found) if is_new else found


@operation("Erase that account", errors=[Forbidden], lane=DELETIONS)
def delete_server_user(call: Call, external_id: ExternalId) -> None:
    """It does all that `DELETE /me` does. An id that has no account is no error."""
    with recorded(call, "Erase an account"):
        if user := users.find(external_id):
            call.user_id = user.id
            users.require_no_staff(user)
            deletion.erase(user.id)


@operation("Get a token for one of that user's devices", errors=[Forbidden])
def add_server_token(
    call: Call, external_id: ExternalId, body: OptionalBody[ServerDevice], key: SignUpKey
) -> Created[Session]:
    """With a random UUID as its `Idempotency-Key`, it gives the same token for ten minutes."""
    with recorded(call, "Sign a device in"):
        if not (user := users.find(external_id)):
            raise NotFound(users.NO_SUCH_USER)
        call.user_id = user.id
        name = tidy(body.device_name or "")[:60] or models.Device.UNNAMED
        token = users.sign_in(user, device_name=name, key=key)
    return Created(Session(token, User.of(user)))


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
