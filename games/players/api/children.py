"""A child's account and devices, as a guardian looks after them."""

from dataclasses import replace
from typing import Annotated, TypeAlias, cast
from uuid import UUID

from django.db import transaction
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict
from rest_framework.request import Request

from accounts import models
from accounts.devices import sessions
from accounts.devices.api import DeviceId, DevicePage, page_of_devices
from accounts.devices.callers import Adult, AdultsDevice, CallingDevice
from accounts.families import children, family_codes, growing_up
from accounts.me import avatars
from accounts.schemas import Avatar, Confirmation, DeviceName, Password, Session, User, device_name
from accounts.sign_in import passwords
from accounts.sign_in.api.auth import SignUpKey
from accounts.sign_in.api.transfer import TransferCode
from games.matches.reading.schemas import Player
from games.players import deletion, parting
from games.players.api.account import Deletion
from games.players.export import Export, export
from webapi.http.lanes import DELETIONS, PASSWORDS
from webapi.limits.rates import client_address
from webapi.problems import Forbidden, NotFound, QuotaExceeded
from webapi.routing.answers import Created, Large
from webapi.routing.inputs import Body, OptionalBody, Query, path_id
from webapi.routing.paging import CursorQuery, Next
from webapi.routing.routes import operation

_ID = path_id("player", of="player")


def _own_child(request: Request) -> models.User:
    guardian = sessions.require_adult(cast(models.User, request.user))
    return children.find(cast(UUID, _ID.read(request)), guardian=guardian)


OwnChild: TypeAlias = Annotated[
    models.User, replace(_ID, read=_own_child, errors=[Forbidden, NotFound])
]
Nickname = Annotated[str, Meta(min_length=1, max_length=300, examples=["Mia"])]
OwnPassword = Annotated[
    Password | None,
    Meta(description="Without it, the token ends when you change yours or sign out everywhere."),
]


class ChildChanges(Struct):
    """Strangers never see a nickname. It has at most 40 characters, and is filtered."""

    nickname: Nickname | UnsetType = UNSET
    avatar: Avatar | UnsetType | None = UNSET


class NewChild(Struct):
    """Strangers never see a nickname. It has at most 40 characters, and is filtered."""

    nickname: Nickname
    device_name: DeviceName | None = None
    password: OwnPassword = None


class NewDevice(Struct):
    device_name: DeviceName | None = None
    password: OwnPassword = None


class Child(User):
    """The child's account, and the same as a `player`."""

    player: Player


class ChildPage(Struct):
    results: list[Child]
    next: Next


@operation("List your children, oldest account first", compress=True)
def list_children(guardian: Adult) -> ChildPage:
    return ChildPage([_show(each) for each in guardian.children()], None)


@operation("Make an account for a child", errors=[QuotaExceeded], lane=PASSWORDS)
def add_child(
    request: Request, device: AdultsDevice, body: Body[NewChild], key: SignUpKey
) -> Created[Session]:
    """With a random UUID as its `Idempotency-Key`, it is safe to send again for ten minutes."""
    child, token = children.create(
        device=device,
        password=body.password,
        nickname=body.nickname,
        device_name=device_name(request, body.device_name),
        network=client_address(request),
        key=key,
    )
    return Created(Session(token, User.of(child)))


@operation("Change a child's nickname or avatar", errors=[Forbidden])
def update_child(device: AdultsDevice, child: OwnChild, body: Body[ChildChanges]) -> Child:
    with transaction.atomic():
        child = children.lock(child, device=device)
        if body.nickname is not UNSET:
            children.set_nickname(child, body.nickname)
        if body.avatar is not UNSET:
            avatars.choose(child, body.avatar or "")
    return _show(child)


@operation("Delete a child's account", lane=DELETIONS)
def delete_child(guardian: Adult, child: OwnChild, body: OptionalBody[Deletion]) -> None:
    """`password` is your own."""
    passwords.confirm(guardian, body.password)
    deletion.erase(child.id)


@operation("Get a token for another of a child's devices", lane=PASSWORDS)
def add_child_token(
    request: Request, device: AdultsDevice, child: OwnChild, body: OptionalBody[NewDevice]
) -> Created[Session]:
    """It can do all that the child can, so nothing of theirs is secret from you."""
    name = device_name(request, body.device_name)
    token = children.add_device(child, device=device, password=body.password, name=name)
    return Created(Session(token, User.of(child)))


@operation("Make a code that signs a child's own device in", lane=PASSWORDS)
def make_pairing_code(
    device: AdultsDevice, child: OwnChild, body: OptionalBody[Confirmation]
) -> Created[TransferCode]:
    """That device sends it to `/auth/transfer`. It works once, for ten minutes."""
    code = family_codes.make(device=device, password=body.password, child=child)
    return Created(TransferCode(*code))


@operation("Make a child's account their own", lane=PASSWORDS)
def grow_up(device: AdultsDevice, child: OwnChild, body: OptionalBody[Confirmation]) -> User:
    """It becomes a guest's for good, with its matches and devices, and can be upgraded.

    Its friendships with children wait for approval again.
    """
    passwords.prove(device, body.password)
    with parting.afterwards() as changed:
        changed += growing_up.grow_up(child, device=device)
    return User.of(changed[0])


@operation("List a child's devices, newest first", compress=True)
def list_child_devices(
    request: Request, asking: CallingDevice, child: OwnChild, query: Query[CursorQuery]
) -> DevicePage:
    return page_of_devices(request, child, query, asking=asking)


@operation("Sign them all out")
def revoke_child_devices(guardian: Adult, child: OwnChild) -> None:
    sessions.sign_out_all(user=child)


@operation("Sign one out")
def revoke_child_device(guardian: Adult, child: OwnChild, device_id: DeviceId) -> None:
    sessions.sign_out(user=child, device_id=device_id)


@operation("Get all that is held on a child", compress=True)
def export_child(asking: CallingDevice, child: OwnChild) -> Large[Export]:
    return Large(export(child, asking=asking))


def _show(child: models.User) -> Child:
    return Child(**asdict(User.of(child)), player=Player.of(child, viewer=child))
