"""Who is calling. An operation that takes one of these needs a token."""

from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import Annotated, TypeAlias, cast

from accounts.contacts.refusals import require_public_play
from accounts.devices.authentication import BRIEF, WITH_REVISION, BearerAuthentication
from accounts.devices.sessions import require_adult
from accounts.models import Device, User
from webapi.problems import Forbidden
from webapi.routing.inputs import Input

_USER = Input(attrgetter("user"), authentication=BearerAuthentication)
_DEVICE = Input(attrgetter("auth"), authentication=BearerAuthentication)
_ADULT = Input(
    lambda request: require_adult(cast(User, request.user)),
    errors=[Forbidden],
    authentication=BearerAuthentication,
)
_ADULTS_DEVICE = replace(_ADULT, read=lambda request: _ADULT.read(request) and request.auth)
_PUBLIC_PLAYER = replace(_ADULT, read=lambda request: require_public_play(cast(User, request.user)))
_BRIEF = Input(attrgetter("user"), authentication=partial(BearerAuthentication, BRIEF))
_ANYBODY = Input(
    lambda request: request.user if request.auth else None,
    authentication=partial(BearerAuthentication, is_optional=True),
    is_token_optional=True,
)
_REVISED = Input(attrgetter("auth"), authentication=partial(BearerAuthentication, WITH_REVISION))

Caller: TypeAlias = Annotated[User, _USER]
Adult: TypeAlias = Annotated[User, _ADULT]
"""A caller who is not a child."""
PublicPlayer: TypeAlias = Annotated[User, _PUBLIC_PLAYER]
"""A caller who may play strangers."""
CallingDevice: TypeAlias = Annotated[Device, _DEVICE]
AdultsDevice: TypeAlias = Annotated[Device, _ADULTS_DEVICE]
MaybeCaller: TypeAlias = Annotated[User | None, _ANYBODY]
"""The caller, or `None` with no token or a dead one."""
MaybeDevice: TypeAlias = Annotated[Device | None, replace(_DEVICE, is_token_optional=True)]
"""The device, or `None` with no token. A dead one is still refused."""
BriefCaller: TypeAlias = Annotated[User, _BRIEF]
"""A caller who is quicker to load, for an operation that needs them only as a viewer."""
DeviceWithRevision: TypeAlias = Annotated[Device, _REVISED]
"""A device that carries its user's `revision`."""
