"""Taking your data, and deleting your account."""

from msgspec import Struct

from accounts.devices.callers import Adult, CallingDevice
from accounts.schemas import Password
from accounts.sign_in import passwords
from games.players import deletion
from games.players.export import Export, export
from webapi.http.lanes import DELETIONS
from webapi.routing.answers import Large
from webapi.routing.inputs import OptionalBody
from webapi.routing.routes import operation


class Deletion(Struct):
    """`password` is needed if the account has one."""

    password: Password | None = None


@operation("Delete your account", lane=DELETIONS)
def delete_me(user: Adult, body: OptionalBody[Deletion]) -> None:
    """It resigns your matches and erases your data. Opponents keep their logs.

    If you are their only guardian, it deletes your children's accounts too. Say that first.
    """
    passwords.confirm(user, body.password)
    deletion.erase(user.id)


@operation("Get all that is held on you", compress=True)
def export_me(device: CallingDevice) -> Large[Export]:
    return Large(export(device.user, asking=device))
