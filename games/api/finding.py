"""The ways to find a match."""

from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from games.api.base import IDEMPOTENCY_KEY, idempotency_key, match_response
from games.api.matches import MatchPage
from games.models import Match
from games.rules import all_games
from games.selectors import browsing, shapes
from games.services import quick
from games.services.refusals import IdempotencyKeyReused
from webapi.fields import Choice
from webapi.openapi import refusals
from webapi.paging import CursorQuery, Next, next_url
from webapi.problems import QuotaExceeded
from webapi.validation import INT32
from webapi.views import body, query


def _number(column: str | None = None) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=INT32, required=False, source=column)


class LobbyQuery(CursorQuery):
    game = Choice(list(all_games()), required=False)
    seat_count = _number()
    turn_seconds = _number()
    min_turn_seconds = _number("turn_seconds__gte")
    max_turn_seconds = _number("turn_seconds__lte")
    on_timeout = Choice(Match.OnTimeout.values, required=False)
    vacation = serializers.BooleanField(required=False, source="allows_vacation")


class InvitationPage(Struct):
    results: list[shapes.Invitation]
    next: Next


class Lobbies(APIView):
    @extend_schema(
        operation_id="browse_matches",
        summary="Browse the public matches that have a seat for you, newest first",
        parameters=[LobbyQuery],
        responses={200: MatchPage},
    )
    def get(self, request: Request) -> Response:
        where = query(request, LobbyQuery)
        limit, cursor = where.pop("limit"), where.pop("cursor", None)
        page, more = browsing.page_of_lobbies(
            viewer=caller(request), where=where, limit=limit, cursor=cursor
        )
        return Response(MatchPage(page, next_url(request, "cursor", more)))


class Quick(APIView):
    @extend_schema(
        operation_id="quick_match",
        summary="Take a seat in the oldest public match that fits, or open one",
        description="Asking again while you wait gives the same lobby. With your last "
        "`Idempotency-Key`, it gives the same match even after the start.",
        parameters=[IDEMPOTENCY_KEY],
        request=quick.QuickMatch,
        responses={200: shapes.Match, **refusals(QuotaExceeded, IdempotencyKeyReused)},
    )
    def post(self, request: Request) -> Response:
        form, key = body(request, quick.QuickMatch), idempotency_key(request)
        return match_response(request, quick.find(user=caller(request), form=form, key=key))


class MyInvitations(APIView):
    @extend_schema(
        operation_id="list_invitations",
        summary="List the invitations that wait for your answer, newest first",
        parameters=[CursorQuery],
        responses={200: InvitationPage},
    )
    def get(self, request: Request) -> Response:
        asked = query(request, CursorQuery)
        page, more = browsing.page_of_invitations(viewer=caller(request), **asked)
        return Response(InvitationPage(page, next_url(request, "cursor", more)))
