from typing import Annotated
from uuid import UUID

from drf_spectacular.utils import extend_schema
from msgspec import UNSET, Meta, Struct, UnsetType
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import logins, models, services
from accounts.authentication import caller, calling_device
from accounts.services import WrongCredentials
from webapi.openapi import refusals
from webapi.problems import Throttled
from webapi.schemas import Time
from webapi.views import OpenView, body, no_body

Name = Annotated[str, Meta(min_length=1, max_length=300, examples=["ada"])]
Password = Annotated[str, Meta(min_length=1, max_length=1000, examples=["plum-kettle-42"])]
Address = Annotated[str, Meta(max_length=300, examples=["ada@example.com"])]


class Registration(Struct):
    """A username has at most 40 characters and no @. Reminders go to `email`."""

    username: Name
    password: Password
    email: Address | None = None


class Credentials(Struct):
    """`username` may also be the e-mail address."""

    username: Name
    password: Password


class UserChanges(Struct):
    """An `email` of null removes the address."""

    username: Name | UnsetType = UNSET
    email: Address | UnsetType | None = UNSET


class User(Struct):
    id: UUID
    username: str
    email: str | None
    created_at: Time

    @classmethod
    def of(cls, user: models.User) -> "User":
        return cls(user.id, user.username, user.email or None, user.created_at)


class Session(Struct):
    """The token is shown this once."""

    token: str
    user: User


class Register(OpenView):
    @extend_schema(
        operation_id="register", summary="Sign up", request=Registration, responses={201: Session}
    )
    def post(self, request: Request) -> Response:
        form = body(request, Registration)
        user, token = services.register(
            username=form.username, password=form.password, email=form.email or ""
        )
        return Response(Session(token, User.of(user)), 201)


class LogIn(OpenView):
    @extend_schema(
        operation_id="log_in",
        summary="Sign in on this device",
        request=Credentials,
        responses={200: Session, **refusals(WrongCredentials, Throttled)},
    )
    def post(self, request: Request) -> Response:
        form = body(request, Credentials)
        with logins.limited(request, form.username, failure=WrongCredentials):
            user, token = services.log_in(name=form.username, password=form.password)
        return Response(Session(token, User.of(user)))


class LogOut(APIView):
    @extend_schema(
        operation_id="log_out", summary="Sign this device out", request=None, responses={204: None}
    )
    def post(self, request: Request) -> Response:
        no_body(request)
        services.log_out(device=calling_device(request))
        return Response(status=204)


class Me(APIView):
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
        user = services.update_profile(
            user=caller(request),
            username=None if changes.username is UNSET else changes.username,
            email=None if changes.email is UNSET else changes.email or "",
        )
        return Response(User.of(user))
