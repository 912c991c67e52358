"""Routes that each fill one of an app's screens with one request."""

from typing import Any

from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.shapes import User
from accounts.authentication import caller
from accounts.notifications.preferences import Preferences
from games.api.base import CONDITIONAL, MatchView
from games.api.players import Vacation
from games.models import Match
from games.rules import all_games
from games.selectors import browsing, loading, matches, players, replay, shapes
from games.services.refusals import MatchNotOver
from webapi.openapi import refusals
from webapi.paging import MAX_PAGE_SIZE
from webapi.problems import NotFound
from webapi.validation import INT32
from webapi.views import query

RECENT_MATCHES = 10


class UpdatesQuery(serializers.Serializer[Any]):
    after = serializers.IntegerField(
        min_value=0,
        max_value=INT32,
        required=False,
        help_text="The last move that you have shown. By default, your own last move.",
    )


class Updates(Struct):
    """`moves` are the latest 100 at most, each with its `replay`."""

    match: shapes.Match
    moves: list[shapes.Move]


class Overview(Struct):
    """`live` has those that wait on you first, by deadline. `recent` are the last 10 to end."""

    me: shapes.Player
    invitations: list[shapes.Invitation]
    live: list[shapes.MatchSummary]
    recent: list[shapes.MatchSummary]


class Settings(Struct):
    """`orders` are your default orders, by game."""

    user: User
    preferences: Preferences
    vacation: Vacation
    orders: dict[str, Any]


class MatchUpdates(MatchView):
    @extend_schema(
        operation_id="get_updates",
        summary="Get a match and the moves that you have missed, ready to play back",
        description="To poll, send the last answer's `ETag` as `If-None-Match`.",
        parameters=[UpdatesQuery, *CONDITIONAL],
        responses={200: Updates, 304: None, **refusals(NotFound)},
    )
    def get(self, request: Request, id: str) -> HttpResponseBase:
        after, user = query(request, UpdatesQuery).get("after"), caller(request)

        def updates(match: Match) -> Updates:
            missed = replay.missed_moves(match, viewer=user, after=after)
            moves = replay.with_replay(match, missed, viewer=user)
            return Updates(matches.show_match(match, viewer=user), moves)

        return self.if_changed(request, updates)


class FirstDeal(MatchView):
    @extend_schema(
        operation_id="get_deal",
        summary="Get the seed and the first deal of a match that is over, to check them",
        responses={200: shapes.Deal, **refusals(NotFound, MatchNotOver)},
    )
    def get(self, request: Request, id: str) -> Response:
        match = loading.visible_match(self.match_id, viewer=caller(request))
        if not (match.is_over and match.version):
            raise MatchNotOver("The deal is shown once a match has been played to its end.")
        return Response(replay.first_deal(match))


class MyOverview(APIView):
    @extend_schema(
        operation_id="get_overview",
        summary="Get your invitations and matches, in the order to show them",
        parameters=CONDITIONAL,
        responses={200: Overview, 304: None},
    )
    def get(self, request: Request) -> Response:
        user = caller(request)
        invitations, _ = browsing.page_of_invitations(viewer=user, limit=MAX_PAGE_SIZE)
        live, recent = players.live_and_recent(viewer=user, recent=RECENT_MATCHES)
        return Response(Overview(shapes.Player.of(user), invitations, live, recent))


class MySettings(APIView):
    @extend_schema(
        operation_id="get_settings",
        summary="Get your account, preferences, vacation and default orders",
        responses={200: Settings},
    )
    def get(self, request: Request) -> Response:
        user = caller(request)
        orders = {slug: players.default_orders(g, viewer=user) for slug, g in all_games().items()}
        return Response(Settings(User.of(user), Preferences.of(user), Vacation.of(user), orders))
