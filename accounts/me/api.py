from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType
from rest_framework.request import Request

from accounts.devices.callers import Adult, Caller, CallingDevice
from accounts.devices.sessions import require_adult
from accounts.me import profile
from accounts.schemas import Address, Avatar, Name, Password, User
from accounts.sign_in import naming
from webapi.http.lanes import PASSWORDS
from webapi.limits.rates import client_address
from webapi.problems import Forbidden
from webapi.routing.inputs import Body
from webapi.routing.routes import operation


class UserChanges(Struct):
    """A new `email` is sent a link to verify it. Null removes the address, or the avatar.

    Any change of address needs the `password`, if the account has one.
    """

    username: Name | UnsetType = UNSET
    email: Address | UnsetType | None = UNSET
    password: Password | None = None
    avatar: Avatar | UnsetType | None = UNSET


class Terms(Struct):
    """`version` is the `terms_version` of `/meta`, as it was when the user was shown them."""

    version: Annotated[str, Meta(max_length=100, examples=["2027-01"])]


@operation("Get your account")
def get_me(user: Caller) -> User:
    return User.of(user)


@operation("Change your username, address or avatar", errors=[Forbidden], lane=PASSWORDS)
def update_me(request: Request, device: CallingDevice, body: Body[UserChanges]) -> User:
    """A child can change only their avatar."""
    is_avatar_alone = body.avatar is not UNSET and body.username is body.email is UNSET
    if not is_avatar_alone:
        require_adult(device.user)
    changed = profile.update(
        device=device,
        username=None if body.username is UNSET else body.username,
        email=None if body.email is UNSET else body.email or "",
        avatar=None if body.avatar is UNSET else body.avatar or "",
        password=body.password,
        network=client_address(request),
    )
    return User.of(changed)


@operation("Draw another generated name")
def draw_generated_name(user: Adult) -> User:
    """It is shown if your own name is not. A guest who never chose a name gets it as `username`."""
    return User.of(naming.draw_again(user))


@operation("Record that you accept the terms")
def accept_terms(user: Adult, body: Body[Terms]) -> User:
    """A guardian accepts for their children too."""
    return User.of(profile.accept_terms(user=user, version=body.version))
