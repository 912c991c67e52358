"""Verifying an address, and changing or resetting a password."""

from typing import Annotated

from msgspec import Meta, Struct
from rest_framework.request import Request

from accounts.devices.callers import Adult, CallingDevice, MaybeCaller
from accounts.schemas import Address, DeviceName, Password, Session, User, device_name
from accounts.sign_in import addresses, passwords, resets
from webapi.http.lanes import PASSWORDS
from webapi.limits.rates import client_address
from webapi.problems import Forbidden, Throttled
from webapi.routing.inputs import Body
from webapi.routing.routes import operation

Token = Annotated[
    str,
    Meta(
        max_length=1000,
        description="The link from the mail, or its last part.",
        examples=["7f9c24e5b6a14d0f8c3e2a1b5d6f7089.1vYx2A.EXAMPLEsignature"],
    ),
]


class Verification(Struct):
    """`password` is needed unless the bearer token is that of the link's account."""

    token: Token
    password: Password | None = None


class ForgottenPassword(Struct):
    email: Address


class PasswordReset(Struct):
    token: Token
    password: Password
    device_name: DeviceName | None = None


class PasswordChange(Struct):
    """`password` is the present one."""

    password: Password
    new_password: Annotated[str, Meta(min_length=1, max_length=1000, examples=["fig-lantern-17"])]


@operation("Mail the link that verifies your address again")
def send_verification(request: Request, user: Adult) -> None:
    addresses.ask_again(user=user, network=client_address(request))


@operation("Verify an address", errors=[Throttled], lane=PASSWORDS)
def verify_email(request: Request, caller: MaybeCaller, body: Body[Verification]) -> None:
    network = client_address(request)
    addresses.verify(token=body.token, caller=caller, password=body.password, network=network)


@operation("Ask for a link that resets a password", errors=[Forbidden, Throttled], public=True)
def forgot_password(request: Request, body: Body[ForgottenPassword]) -> None:
    """The answer is the same whether or not the address has an account."""
    resets.request(email=body.email, network=client_address(request))


@operation("Reset a password, and sign in", public=True, lane=PASSWORDS)
def reset_password(request: Request, body: Body[PasswordReset]) -> Session:
    """Every other device is signed out."""
    name = device_name(request, body.device_name)
    user, token = passwords.reset_and_log_in(
        token=body.token, password=body.password, device_name=name
    )
    return Session(token, User.of(user))


@operation("Change your password", errors=[Forbidden], lane=PASSWORDS)
def change_password(device: CallingDevice, body: Body[PasswordChange]) -> None:
    """Every other device is signed out."""
    passwords.change(device=device, password=body.password, new_password=body.new_password)
