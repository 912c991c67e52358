from typing import Annotated, TypeAlias
from uuid import UUID

from msgspec import Struct
from rest_framework.request import Request

from accounts.devices import sessions
from accounts.devices.callers import AdultsDevice, CallingDevice
from accounts.models import Device
from accounts.schemas import Address, DeviceName, Name, Password, Session, User, device_name
from accounts.sign_in import login, sign_up_keys, signup
from webapi.http.lanes import PASSWORDS
from webapi.limits.rates import client_address
from webapi.problems import Forbidden, Throttled
from webapi.routing.answers import Created
from webapi.routing.inputs import Body, OptionalBody, header
from webapi.routing.routes import operation

SignUpKey: TypeAlias = Annotated[UUID | None, header("Idempotency-Key", sign_up_keys.parse)]


class NewAccount(Struct):
    """A username has at most 40 characters and no @. `email` is sent a link to verify it."""

    username: Name
    password: Password
    email: Address | None = None


class Registration(NewAccount):
    """A username has at most 40 characters and no @. `email` is sent a link to verify it."""

    device_name: DeviceName | None = None


class Credentials(Struct):
    """`username` may also be the e-mail address."""

    username: Name
    password: Password
    device_name: DeviceName | None = None


class NewGuest(Struct):
    device_name: DeviceName | None = None


@operation("Sign up", errors=[Throttled], public=True, lane=PASSWORDS)
def register(request: Request, body: Body[Registration]) -> Created[Session]:
    user, token = signup.register(
        username=body.username,
        password=body.password,
        email=body.email or "",
        device_name=device_name(request, body.device_name),
        network=client_address(request),
    )
    return Created(Session(token, User.of(user)))


@operation("Start as a guest, with a generated name", errors=[Throttled], public=True)
def start_as_guest(
    request: Request, body: OptionalBody[NewGuest], key: SignUpKey
) -> Created[Session]:
    """The token is a guest's only way in, so keep it until they upgrade. With a random UUID as its
    `Idempotency-Key`, the same request within ten minutes gives the same guest and token."""
    name = device_name(request, body.device_name)
    user, token = signup.admit_guest(device_name=name, network=client_address(request), key=key)
    return Created(Session(token, User.of(user)))


@operation("Turn a guest into a full account", errors=[Forbidden, signup.NotAGuest], lane=PASSWORDS)
def upgrade(request: Request, device: AdultsDevice, body: Body[NewAccount]) -> Session:
    """The id, the matches and the token stay the same.

    It also gives a password to an account that has only Apple or Google.
    """
    user = signup.upgrade(
        device=device,
        username=body.username,
        password=body.password,
        email=body.email or "",
        network=client_address(request),
    )
    return Session(request.headers["Authorization"].split()[1], User.of(user))


@operation(
    "Sign in on this device",
    errors=[sessions.WrongCredentials, Throttled],
    public=True,
    lane=PASSWORDS,
)
def log_in(request: Request, body: Body[Credentials]) -> Session:
    user, token = login.log_in(
        name=body.username,
        password=body.password,
        device_name=device_name(request, body.device_name),
        network=client_address(request),
    )
    return Session(token, User.of(user))


@operation("Sign this device out")
def log_out(device: CallingDevice) -> None:
    Device.sign_out(Device.objects.filter(id=device.id))
