from typing import Annotated

from django.conf import settings
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from webapi.schemas import Time
from webapi.views import OpenView

Version = Annotated[str, Meta(examples=["1.4.0"])]


class Server(Struct):
    """An app that is older than `min_client_version` should ask to be updated."""

    version: Version
    time: Time
    min_client_version: Version | None


class About(OpenView):
    @extend_schema(
        operation_id="get_meta",
        summary="Get the server's version and time",
        responses={200: Server},
    )
    def get(self, request: Request) -> Response:
        least = settings.TURNPOST_MIN_CLIENT_VERSION or None
        return Response(Server(settings.TURNPOST_VERSION, timezone.now(), least))
