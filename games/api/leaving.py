"""Taking your data, and deleting your account: in the app, or on a page without it."""

from django import forms
from django.http import HttpRequest
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import limits
from accounts.api.me import Profile
from accounts.api.shapes import Password
from accounts.authentication import caller, calling_device
from accounts.services import sessions
from games.models import Move
from games.selectors.export import Export, export
from games.services import leaving
from webapi.limits import client_address
from webapi.pages import Page, password_field
from webapi.views import optional_body


class Deletion(Struct):
    """`password` is needed if the account has one."""

    password: Password | None = None


class Me(Profile):
    @extend_schema(
        operation_id="delete_me",
        summary="Delete your account",
        description="It resigns your matches and erases your data. Opponents keep their logs.",
        request=Deletion,
        responses={204: None},
    )
    def delete(self, request: Request) -> Response:
        password = optional_body(request, Deletion).password
        leaving.delete_account(user=caller(request), password=password)
        return Response(status=204)


class MyExport(APIView):
    @extend_schema(
        operation_id="export_me", summary="Get all that is held on you", responses={200: Export}
    )
    def get(self, request: Request) -> Response:
        limits.EXPORTS.take(by=caller(request).id)
        return Response(export(asking=calling_device(request)))


class DeleteAccount(Page):
    title = "Delete your account"
    button = "Delete it for good"
    fields = {
        "name": forms.CharField(label="Username or e-mail address", max_length=300),
        "password": password_field("Password", autocomplete="current-password"),
    }

    def question(self) -> str:
        return (
            "This resigns your matches and erases your name, address and settings. Your opponents "
            "keep their matches, under an anonymous player. It cannot be undone."
        )

    def act(self, request: HttpRequest, name: str, password: str) -> str:
        user = sessions.identify(name=name, password=password, network=client_address(request))
        leaving.erase(user.id, by=Move.By.PLAYER)
        return "Your account is deleted."
