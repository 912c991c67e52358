from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.http import HttpResponseBase
from django.utils.cache import get_conditional_response
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from games.models import Match
from games.selectors import loading, matches
from webapi.openapi import id_in_path
from webapi.problems import Invalid
from webapi.views import path_id

MAX_KEY_LENGTH = 255

IDEMPOTENCY_KEY = OpenApiParameter("Idempotency-Key", str, OpenApiParameter.HEADER)
CONDITIONAL = [
    OpenApiParameter("If-None-Match", str, OpenApiParameter.HEADER),
    OpenApiParameter("ETag", str, OpenApiParameter.HEADER, response=[200, 304]),
]


@extend_schema(parameters=[id_in_path("id")])
class MatchView(APIView):
    """A route under `/matches/{id}`."""

    match_id: UUID

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.match_id = path_id(kwargs["id"], of="match")

    def if_changed(self, request: Request, show: Callable[[Match], object]) -> HttpResponseBase:
        """What `show` makes of the match, or a 304 without calling it."""
        match = loading.visible_match(self.match_id, viewer=caller(request))
        etag = matches.etag(match, viewer=caller(request))
        response = get_conditional_response(request, etag) or Response(show(match))
        response["ETag"] = etag
        return response


def match_response(request: Request, match: Match, *, status: int = 200) -> Response:
    return Response(matches.show_match(match, viewer=caller(request)), status)


def idempotency_key(request: Request) -> str:
    key = request.headers.get("Idempotency-Key", "").strip()
    if len(key) > MAX_KEY_LENGTH or not (key.isascii() and key.isprintable()):
        message = f"A key is at most {MAX_KEY_LENGTH} printable ASCII characters."
        raise Invalid.field("Idempotency-Key", "invalid", message)
    return key
