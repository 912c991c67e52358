"""A family's members, and its guardians' coming and going."""

from msgspec import Struct
from rest_framework.request import Request

from accounts.devices.callers import AdultsDevice, Caller
from accounts.families import family_codes, guardians
from accounts.models import User
from accounts.schemas import Confirmation, Password
from accounts.sign_in import passwords
from accounts.sign_in.api.transfer import Code, TransferCode
from games.matches.inputs import PlayerId
from games.matches.reading.schemas import Player
from games.players import parting
from webapi.http.lanes import PASSWORDS
from webapi.limits.rates import client_address
from webapi.problems import NotFound, QuotaExceeded
from webapi.routing.answers import Created
from webapi.routing.inputs import Body, OptionalBody
from webapi.routing.routes import operation


class Family(Struct):
    """`guardians` are in the order that they joined. An adult with no family is alone in it."""

    guardians: list[Player]
    children: list[Player]

    @classmethod
    def of(cls, user: User) -> "Family":
        adults, young = [] if user.is_guest else user.guardians(), user.children()
        return cls(
            guardians=[Player.of(each, viewer=user) for each in adults],
            children=[Player.of(each, viewer=user) for each in young],
        )


class FamilyInvitation(Struct):
    """`password` is your own. A code is read whatever its case, spaces or dashes."""

    code: Code
    password: Password | None = None


@operation("List your family", compress=True)
def get_family(user: Caller) -> Family:
    return Family.of(user)


@operation("Make a code that admits another guardian", lane=PASSWORDS)
def make_family_code(
    device: AdultsDevice, body: OptionalBody[Confirmation]
) -> Created[TransferCode]:
    """It works once, for an hour. Whoever uses it has full care of your children."""
    code = family_codes.make(device=device, password=body.password, child=None)
    return Created(TransferCode(*code))


@operation("Become a guardian of a code's family", errors=[NotFound, QuotaExceeded], lane=PASSWORDS)
def join_family(request: Request, device: AdultsDevice, body: Body[FamilyInvitation]) -> Family:
    """Your own children come too, and stay in that family if you leave it or are removed."""
    passwords.prove(device, body.password)
    with parting.afterwards() as changed:
        changed += guardians.join(device=device, code=body.code, network=client_address(request))
    return Family.of(next(user for user in changed if user == device.user))


@operation("Leave your family, or remove a guardian who joined after you", lane=PASSWORDS)
def remove_guardian(
    device: AdultsDevice, player_id: PlayerId, body: OptionalBody[Confirmation]
) -> None:
    """The children stay, and the tokens that this guardian fetched for them end."""
    passwords.prove(device, body.password)
    with parting.afterwards() as changed:
        changed += guardians.remove(device=device, guardian_id=player_id)
