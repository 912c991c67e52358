from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.shapes import Address, DeviceName, Name, Password, Session, User, device_name
from accounts.authentication import caller, calling_device
from accounts.services import sessions, signup
from webapi.limits import client_address
from webapi.openapi import refusals
from webapi.problems import Throttled
from webapi.views import OpenView, body, no_body, optional_body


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


class Register(OpenView):
    @extend_schema(
        operation_id="register",
        summary="Sign up",
        request=Registration,
        responses={201: Session, **refusals(Throttled)},
    )
    def post(self, request: Request) -> Response:
        form = body(request, Registration)
        user, token = signup.register(
            username=form.username,
            password=form.password,
            email=form.email or "",
            device_name=device_name(request, form.device_name),
            network=client_address(request),
        )
        return Response(Session(token, User.of(user)), 201)


class Guest(OpenView):
    @extend_schema(
        operation_id="start_as_guest",
        summary="Start as a guest, with a generated name",
        description="The token is a guest's only way in, so keep it until they upgrade.",
        request=NewGuest,
        responses={201: Session, **refusals(Throttled)},
    )
    def post(self, request: Request) -> Response:
        name = device_name(request, optional_body(request, NewGuest).device_name)
        user, token = signup.admit_guest(device_name=name, network=client_address(request))
        return Response(Session(token, User.of(user)), 201)


class Upgrade(APIView):
    @extend_schema(
        operation_id="upgrade",
        summary="Turn a guest into a full account",
        description="The id, the matches and the token stay the same.",
        request=NewAccount,
        responses={200: Session, **refusals(signup.NotAGuest)},
    )
    def post(self, request: Request) -> Response:
        form = body(request, NewAccount)
        user = signup.upgrade(
            guest=caller(request),
            username=form.username,
            password=form.password,
            email=form.email or "",
            network=client_address(request),
        )
        return Response(Session(request.headers["Authorization"].split()[1], User.of(user)))


class LogIn(OpenView):
    @extend_schema(
        operation_id="log_in",
        summary="Sign in on this device",
        request=Credentials,
        responses={200: Session, **refusals(sessions.WrongCredentials, Throttled)},
    )
    def post(self, request: Request) -> Response:
        form = body(request, Credentials)
        user, token = sessions.log_in(
            name=form.username,
            password=form.password,
            device_name=device_name(request, form.device_name),
            network=client_address(request),
        )
        return Response(Session(token, User.of(user)))


class LogOut(APIView):
    @extend_schema(
        operation_id="log_out", summary="Sign this device out", request=None, responses={204: None}
    )
    def post(self, request: Request) -> Response:
        no_body(request)
        sessions.log_out(device=calling_device(request))
        return Response(status=204)
