"""Verifying an address, and changing or resetting a password."""

from typing import Annotated

from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.shapes import Address, DeviceName, Password, Session, User, device_name
from accounts.authentication import caller, calling_device
from accounts.services import addresses, passwords
from webapi.limits import client_address
from webapi.openapi import refusals
from webapi.problems import Forbidden, Throttled
from webapi.views import OpenView, body, no_body

Token = Annotated[
    str,
    Meta(
        max_length=1000,
        description="The link from the mail, or its last part.",
        examples=["7f9c24e5b6a14d0f8c3e2a1b5d6f7089.1vYx2A.EXAMPLEsignature"],
    ),
]


class Verification(Struct):
    token: Token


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


class SendVerification(APIView):
    @extend_schema(
        operation_id="send_verification",
        summary="Mail the link that verifies your address again",
        request=None,
        responses={204: None},
    )
    def post(self, request: Request) -> Response:
        no_body(request)
        addresses.ask_again(user=caller(request), network=client_address(request))
        return Response(status=204)


class VerifyEmail(OpenView):
    @extend_schema(
        operation_id="verify_email",
        summary="Verify an address",
        request=Verification,
        responses={204: None},
    )
    def post(self, request: Request) -> Response:
        addresses.verify(token=body(request, Verification).token)
        return Response(status=204)


class ForgotPassword(OpenView):
    @extend_schema(
        operation_id="forgot_password",
        summary="Ask for a link that resets a password",
        description="The answer is the same whether or not the address has an account.",
        request=ForgottenPassword,
        responses={204: None, **refusals(Throttled)},
    )
    def post(self, request: Request) -> Response:
        email = body(request, ForgottenPassword).email
        passwords.request_reset(email=email, network=client_address(request))
        return Response(status=204)


class ResetPassword(OpenView):
    @extend_schema(
        operation_id="reset_password",
        summary="Reset a password, and sign in",
        description="Every other device is signed out.",
        request=PasswordReset,
        responses={200: Session},
    )
    def post(self, request: Request) -> Response:
        form = body(request, PasswordReset)
        user, token = passwords.reset_and_log_in(
            token=form.token,
            password=form.password,
            device_name=device_name(request, form.device_name),
        )
        return Response(Session(token, User.of(user)))


class ChangePassword(APIView):
    @extend_schema(
        operation_id="change_password",
        summary="Change your password",
        description="Every other device is signed out.",
        request=PasswordChange,
        responses={204: None, **refusals(Forbidden)},
    )
    def post(self, request: Request) -> Response:
        form = body(request, PasswordChange)
        passwords.change(
            device=calling_device(request), password=form.password, new_password=form.new_password
        )
        return Response(status=204)
