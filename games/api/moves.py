from typing import Annotated, Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework import serializers
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import BearerAuthentication, caller
from games.api.base import MatchView, match_response
from games.selectors import loading, log, matches, replay, shapes
from games.services import moves as services
from games.services.refusals import Illegal, MatchNotActive, NotYourTurn, StaleVersion
from webapi import json
from webapi.openapi import refusals
from webapi.paging import Next, PageQuery, next_url
from webapi.problems import Forbidden, NotFound
from webapi.validation import INT32
from webapi.views import body, no_body, query


class LogQuery(PageQuery):
    after = serializers.IntegerField(
        min_value=0, max_value=INT32, default=0, help_text="The last move that you have."
    )


class MoveQuery(serializers.Serializer[Any]):
    replay = serializers.BooleanField(default=False, help_text="Give each move its `replay`.")


class MovePage(Struct):
    results: list[shapes.Move]
    next: Next


class NewMove(Struct, forbid_unknown_fields=True):
    """`version` is the one that the player was looking at; `action`, one of `legal_actions`."""

    version: Annotated[int, Meta(ge=0, le=INT32)]
    action: shapes.Action


class MoveResult(Struct):
    """The match afterwards, and the first page of its log after the version that you sent."""

    match: shapes.Match
    moves: list[shapes.Move]


class Moves(MatchView):
    def get_authenticators(self) -> list[BaseAuthentication]:
        return [BearerAuthentication(in_brief=True)]

    @extend_schema(
        operation_id="list_moves",
        summary="Read the log",
        parameters=[LogQuery],
        responses={200: MovePage, **refusals(NotFound)},
    )
    def get(self, request: Request, id: str) -> Response:
        asked, user = query(request, LogQuery), caller(request)
        match = loading.visible_match(self.match_id, viewer=user)
        page, more = log.page_of_log(match, viewer=user, after=asked["after"], limit=asked["limit"])
        return Response(MovePage(page, next_url(request, "after", more)))

    @extend_schema(
        operation_id="make_move",
        summary="Make a move",
        description="A 2xx means that the move is stored. Sent again, it answers 200.",
        parameters=[MoveQuery],
        request=NewMove,
        responses={
            201: MoveResult,
            200: MoveResult,
            **refusals(Forbidden, NotFound, MatchNotActive, NotYourTurn, StaleVersion, Illegal),
        },
    )
    def post(self, request: Request, id: str) -> HttpResponse:
        form, user = body(request, NewMove), caller(request)
        wants_replay = request.META.get("QUERY_STRING") and query(request, MoveQuery)["replay"]
        show = replay.with_replay if wants_replay else log.show_moves
        match, moves, is_retry = services.submit(
            match_id=self.match_id, user=user, version=form.version, action=form.action
        )
        result = MoveResult(matches.show_match(match, viewer=user), show(match, moves, viewer=user))
        return json.response(result, 200 if is_retry else 201)


class Resign(MatchView):
    @extend_schema(
        operation_id="resign",
        summary="Resign, at any moment of play",
        request=None,
        responses={200: shapes.Match, **refusals(Forbidden, NotFound, MatchNotActive)},
    )
    def post(self, request: Request, id: str) -> Response:
        no_body(request)
        return match_response(
            request, services.resign(match_id=self.match_id, user=caller(request))
        )
