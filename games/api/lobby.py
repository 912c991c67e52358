from typing import Annotated

from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from games.api.base import MatchView, match_response
from games.selectors import shapes
from games.services import lobby, rematch
from games.services.refusals import MatchNotOpen, MatchNotOver, TooFewPlayers
from webapi.limits import client_address
from webapi.openapi import refusals
from webapi.problems import Forbidden, NotFound, QuotaExceeded
from webapi.views import body, no_body

NO_SEAT = (Forbidden, NotFound, MatchNotOpen, QuotaExceeded)


class JoinCode(Struct):
    """A code is read whatever its case, spaces or dashes."""

    code: Annotated[str, Meta(min_length=1, max_length=100, examples=["K7QM-2XWD"])]


class JoinByCode(APIView):
    @extend_schema(
        operation_id="join_by_code",
        summary="Join a match by its code",
        request=JoinCode,
        responses={200: shapes.Match, **refusals(*NO_SEAT)},
    )
    def post(self, request: Request) -> Response:
        code = body(request, JoinCode).code
        match = lobby.join_by_code(code=code, user=caller(request), network=client_address(request))
        return match_response(request, match)


class Join(MatchView):
    @extend_schema(
        operation_id="join_match",
        summary="Accept an invitation, or join a public match",
        description="The match starts as its last seat fills.",
        request=None,
        responses={200: shapes.Match, **refusals(*NO_SEAT)},
    )
    def post(self, request: Request, id: str) -> Response:
        no_body(request)
        return match_response(request, lobby.join(match_id=self.match_id, user=caller(request)))


class Decline(MatchView):
    @extend_schema(
        operation_id="decline_invitation",
        summary="Decline an invitation",
        request=None,
        responses={204: None, **refusals(Forbidden, NotFound)},
    )
    def post(self, request: Request, id: str) -> Response:
        no_body(request)
        lobby.decline(match_id=self.match_id, user=caller(request))
        return Response(status=204)


class Leave(MatchView):
    @extend_schema(
        operation_id="leave_match",
        summary="Give up your seat before the start",
        description="The longest seated becomes host. With nobody left, the match is aborted.",
        request=None,
        responses={204: None, **refusals(NotFound, MatchNotOpen)},
    )
    def post(self, request: Request, id: str) -> Response:
        no_body(request)
        lobby.leave(match_id=self.match_id, user=caller(request))
        return Response(status=204)


class Rematch(MatchView):
    @extend_schema(
        operation_id="rematch",
        summary="Play again, with the next player going first",
        description="The first to ask opens it (201), and the others are invited. "
        "Asking too (200) accepts.",
        request=None,
        responses={
            201: shapes.Match,
            200: shapes.Match,
            **refusals(*NO_SEAT, MatchNotOver, TooFewPlayers),
        },
    )
    def post(self, request: Request, id: str) -> Response:
        no_body(request)
        match, created = rematch.ask(match_id=self.match_id, user=caller(request))
        return match_response(request, match, status=201 if created else 200)
