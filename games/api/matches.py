from functools import partial
from typing import Any

from django.http import HttpResponseBase
from drf_spectacular.utils import OpenApiExample, extend_schema
from msgspec import Struct
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from games.api.base import CONDITIONAL, IDEMPOTENCY_KEY, MatchView, idempotency_key, match_response
from games.models import Match
from games.rules import all_games
from games.selectors import matches, shapes
from games.services import creation
from games.services.refusals import IdempotencyKeyReused
from webapi.fields import Choice
from webapi.openapi import refusals
from webapi.paging import CursorQuery, Next, next_url
from webapi.problems import Forbidden, NotFound, QuotaExceeded
from webapi.views import body, query


class MatchQuery(CursorQuery):
    status = serializers.CharField(
        required=False, help_text=f"Any of {', '.join(Match.Status.values)}, between commas."
    )
    my_turn = serializers.BooleanField(
        default=None, allow_null=True, help_text="Whether the match is waiting on you."
    )

    def validate_status(self, text: str) -> list[Any]:
        return [Choice(Match.Status.values).run_validation(name) for name in text.split(",")]


class MatchPage(Struct):
    results: list[shapes.MatchSummary]
    next: Next


class Matches(APIView):
    @extend_schema(
        operation_id="list_matches",
        summary="List your matches",
        description="Newest first; with `my_turn=true`, nearest deadline first.",
        parameters=[MatchQuery],
        responses={200: MatchPage},
    )
    def get(self, request: Request) -> Response:
        asked = query(request, MatchQuery)
        page, more = matches.list_matches(
            viewer=caller(request),
            statuses=asked.get("status", []),
            my_turn=asked["my_turn"],
            after=asked.get("cursor"),
            limit=asked["limit"],
        )
        return Response(MatchPage(page, next_url(request, "cursor", more)))

    @extend_schema(
        operation_id="create_match",
        summary="Open a match, as its host",
        description="The same `Idempotency-Key` again gives the same match, with 200.",
        parameters=[IDEMPOTENCY_KEY],
        request=creation.NewMatch,
        responses={
            201: shapes.Match,
            200: shapes.Match,
            **refusals(Forbidden, QuotaExceeded, IdempotencyKeyReused),
        },
        examples=[
            OpenApiExample(
                game.name, {"game": slug, "seat_count": game.min_seats}, request_only=True
            )
            for slug, game in all_games().items()
        ],
    )
    def post(self, request: Request) -> Response:
        form = body(request, creation.NewMatch)
        match, created = creation.create(
            host=caller(request), form=form, key=idempotency_key(request)
        )
        return match_response(request, match, status=201 if created else 200)


class MatchDetail(MatchView):
    @extend_schema(
        operation_id="get_match",
        summary="Get a match",
        description="To poll, send the last answer's `ETag` as `If-None-Match`.",
        parameters=CONDITIONAL,
        responses={200: shapes.Match, 304: None, **refusals(NotFound)},
    )
    def get(self, request: Request, id: str) -> HttpResponseBase:
        return self.if_changed(request, partial(matches.show_match, viewer=caller(request)))
