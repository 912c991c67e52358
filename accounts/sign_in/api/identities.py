"""Signing in with Apple or Google."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct
from rest_framework.request import Request

from accounts import models
from accounts.devices import sessions
from accounts.devices.callers import Caller, CallingDevice, MaybeDevice
from accounts.schemas import Confirmation, DeviceName, Password, Session, User, device_name
from accounts.sign_in import identities, identity_tokens
from webapi.http.lanes import APPLE, GOOGLE, PASSWORDS
from webapi.limits.rates import client_address
from webapi.problems import Forbidden, NotFound, Unauthenticated
from webapi.routing.answers import Created
from webapi.routing.inputs import Body, OptionalBody, path_part
from webapi.routing.paging import Next
from webapi.routing.routes import operation
from webapi.routing.schemas import Time

ERRORS = (
    Unauthenticated,
    sessions.WrongCredentials,
    Forbidden,
    NotFound,
    identities.IdentityTaken,
    identities.AlreadyLinked,
)


def _provider(text: str) -> str:
    if text.lower() not in models.Identity.Provider.values:
        raise NotFound("The providers are apple and google.")
    return text.lower()


Provider: TypeAlias = Annotated[str, path_part("provider", _provider)]


class IdentityToken(Struct):
    """Give the provider the SHA-256 of `nonce`, in hex. Linking needs any `password`."""

    id_token: Annotated[str, Meta(min_length=1, max_length=10_000, examples=["eyJhbGciOi.EXAMPLE"])]
    nonce: Annotated[str, Meta(min_length=1, max_length=300, examples=["d3b07384d113edec"])]
    password: Password | None = None
    device_name: DeviceName | None = None


class AppleIdentityToken(IdentityToken):
    """Send `authorization_code` too, or Apple's token cannot be revoked when the account goes."""

    authorization_code: Annotated[str, Meta(max_length=1000)] | None = None


class Identity(Struct):
    """`subject` is the provider's id for you."""

    provider: Annotated[str, Meta(extra_json_schema={"enum": models.Identity.Provider.values})]
    subject: str
    created_at: Time

    @classmethod
    def of(cls, identity: models.Identity) -> "Identity":
        return cls(identity.provider, identity.subject, identity.created_at)


class IdentityPage(Struct):
    results: list[Identity]
    next: Next


@operation("Sign in with Apple, or link it", errors=ERRORS, lane=APPLE)
def sign_in_with_apple(
    request: Request, device: MaybeDevice, body: Body[AppleIdentityToken]
) -> Created[Session] | Session:
    """A new account gives 201. With a bearer token, it links that account, and keeps the token."""
    return _sign_in(request, device, "apple", body, code=(body.authorization_code or "").strip())


@operation("Sign in with Google, or link it", errors=ERRORS, lane=GOOGLE)
def sign_in_with_google(
    request: Request, device: MaybeDevice, body: Body[IdentityToken]
) -> Created[Session] | Session:
    """A new account gives 201. With a bearer token, it links that account, and keeps the token."""
    return _sign_in(request, device, "google", body, code="")


@operation("List what is linked to your account", compress=True)
def list_identities(user: Caller) -> IdentityPage:
    return IdentityPage([Identity.of(each) for each in user.identities.order_by("id")], None)


@operation("Unlink `apple` or `google`", errors=[Forbidden, identities.LastWayIn], lane=PASSWORDS)
def unlink_identity(
    device: CallingDevice, provider: Provider, body: OptionalBody[Confirmation]
) -> None:
    sessions.require_adult(device.user)
    identities.unlink(provider, device=device, password=body.password)


def _sign_in(
    request: Request, device: models.Device | None, provider: str, body: IdentityToken, *, code: str
) -> Created[Session] | Session:
    if device:
        sessions.require_adult(device.user)
    proof = identity_tokens.verify(provider, token=body.id_token.strip(), nonce=body.nonce)
    if device:
        user = identities.link(proof, code=code, device=device, password=body.password)
        return Session(request.headers["Authorization"].split()[1], User.of(user))
    name, network = device_name(request, body.device_name), client_address(request)
    user, token, is_new = identities.sign_in(proof, code=code, device_name=name, network=network)
    session = Session(token, User.of(user))
    return Created(session) if is_new else session
