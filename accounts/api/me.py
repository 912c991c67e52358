from drf_spectacular.utils import extend_schema
from msgspec import UNSET, Struct, UnsetType
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.shapes import Address, Name, User
from accounts.authentication import caller
from accounts.services import profile
from webapi.limits import client_address
from webapi.views import body


class UserChanges(Struct):
    """A new `email` is sent a link to verify it. Null removes the address."""

    username: Name | UnsetType = UNSET
    email: Address | UnsetType | None = UNSET


class Profile(APIView):
    """Part of `/me`. Deleting an account touches matches, so `games` adds that and routes it."""

    @extend_schema(operation_id="get_me", summary="Get your account", responses={200: User})
    def get(self, request: Request) -> Response:
        return Response(User.of(caller(request)))

    @extend_schema(
        operation_id="update_me",
        summary="Change your username or address",
        request=UserChanges,
        responses={200: User},
    )
    def patch(self, request: Request) -> Response:
        changes = body(request, UserChanges)
        user = profile.update(
            user=caller(request),
            username=None if changes.username is UNSET else changes.username,
            email=None if changes.email is UNSET else changes.email or "",
            network=client_address(request),
        )
        return Response(User.of(user))
