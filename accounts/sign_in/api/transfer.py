from typing import Annotated

from msgspec import Meta, Struct
from rest_framework.request import Request

from accounts.devices import sessions
from accounts.devices.callers import CallingDevice
from accounts.schemas import Confirmation, DeviceName, Session, User, device_name
from accounts.sign_in import transfer
from accounts.sign_in.api.auth import SignUpKey
from webapi.http.lanes import PASSWORDS
from webapi.limits.rates import client_address
from webapi.problems import Forbidden, Throttled
from webapi.routing.answers import Created
from webapi.routing.inputs import Body, OptionalBody
from webapi.routing.routes import operation
from webapi.routing.schemas import Time

Code = Annotated[str, Meta(min_length=1, max_length=100, examples=["K7QM-2XWD-9HBT"])]


class TransferCode(Struct):
    code: Code
    expires_at: Time


class Transfer(Struct):
    """A code is read whatever its case, spaces or dashes."""

    code: Code
    device_name: DeviceName | None = None


@operation("Make a code that signs another device in", errors=[Forbidden], lane=PASSWORDS)
def make_transfer_code(
    device: CallingDevice, body: OptionalBody[Confirmation]
) -> Created[TransferCode]:
    """It works once, for ten minutes, and only while this device is signed in."""
    return Created(TransferCode(*transfer.make_code(device=device, password=body.password)))


@operation("Sign in with that code", errors=[sessions.WrongCredentials, Throttled], public=True)
def use_transfer_code(request: Request, body: Body[Transfer], key: SignUpKey) -> Session:
    """It takes a child's pairing code too.

    With a random UUID as its `Idempotency-Key`, the same request again gives the same token.
    """
    name = device_name(request, body.device_name)
    user, token = transfer.redeem(
        code=body.code, device_name=name, network=client_address(request), key=key
    )
    return Session(token, User.of(user))
