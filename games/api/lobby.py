from typing import Annotated

from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from games.api.base import MatchView, match_response
from games.selectors import shapes
from games.services import lobby
from games.services.refusals import MatchNotOpen, TooFewPlayers
from webapi.limits import Limit
from webapi.openapi import refusals
from webapi.problems import Forbidden, NotFound, Throttled
from webapi.views import body, no_body

WRONG_CODES = Limit("wrong join codes", times=20, seconds=900)


class JoinCode(Struct):
    """A code is read whatever its case, spaces or dashes."""

    code: Annotated[str, Meta(min_length=1, max_length=100, examples=["K7QM-2XWD"])]


class JoinByCode(APIView):
    @extend_schema(
        operation_id="join_by_code",
        summary="Join a match by its code",
        request=JoinCode,
        responses={200: shapes.Match, **refusals(NotFound, MatchNotOpen, Throttled)},
    )
    def post(self, request: Request) -> Response:
        code, user = body(request, JoinCode).code, caller(request)
        with WRONG_CODES.counting(NotFound, by=user.id):
            return match_response(request, lobby.join_by_code(code=code, user=user))


class Join(MatchView):
    @extend_schema(
        operation_id="join_match",
        summary="Join a public match",
        description="The match starts as its last seat fills.",
        request=None,
        responses={200: shapes.Match, **refusals(NotFound, MatchNotOpen)},
    )
    def post(self, request: Request, id: str) -> Response:
        no_body(request)
        return match_response(request, lobby.join(match_id=self.match_id, user=caller(request)))


class Start(MatchView):
    @extend_schema(
        operation_id="start_match",
        summary="Start early, as the host",
        description="`seat_count` becomes the number of players who are seated.",
        request=None,
        responses={200: shapes.Match, **refusals(Forbidden, NotFound, MatchNotOpen, TooFewPlayers)},
    )
    def post(self, request: Request, id: str) -> Response:
        no_body(request)
        return match_response(request, lobby.start(match_id=self.match_id, user=caller(request)))


class FillWithBots(MatchView):
    @extend_schema(
        operation_id="fill_with_bots",
        summary="Fill the empty seats with bots and start, as the host",
        request=None,
        responses={200: shapes.Match, **refusals(Forbidden, NotFound, MatchNotOpen)},
    )
    def post(self, request: Request, id: str) -> Response:
        no_body(request)
        match = lobby.fill_with_bots(match_id=self.match_id, user=caller(request))
        return match_response(request, match)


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
