"""Other people: their profiles, and blocking or reporting them."""

from typing import Literal
from uuid import UUID

from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from accounts.models import User
from accounts.services import reports
from games.selectors import loading, profiles, shapes
from games.services import blocking
from webapi.openapi import id_in_path, refusals
from webapi.paging import CursorQuery, Next, newest_first, next_url
from webapi.problems import Forbidden, NotFound, QuotaExceeded
from webapi.schemas import Time
from webapi.views import body, no_body, path_id, query


class OpponentPage(Struct):
    results: list[shapes.Opponent]
    next: Next


class Block(Struct):
    player: shapes.Player
    created_at: Time


class BlockPage(Struct):
    results: list[Block]
    next: Next


class NewReport(Struct):
    """`match` tells staff where to look."""

    reason: Literal[
        "offensive_name", "harassment", "spam", "cheating", "stalling", "child_safety", "other"
    ]
    match: UUID | None = None


def _person(player: str) -> User:
    return profiles.person(path_id(player, of="player"))


@extend_schema(parameters=[id_in_path("player")])
class Profile(APIView):
    @extend_schema(
        operation_id="get_profile",
        summary="Get a player's record and pace",
        responses={200: shapes.Profile, **refusals(NotFound)},
    )
    def get(self, request: Request, player: str) -> Response:
        return Response(profiles.profile(_person(player), viewer=caller(request)))


@extend_schema(parameters=[id_in_path("player")])
class Report(APIView):
    @extend_schema(
        operation_id="report_player",
        summary="Report a player to staff",
        request=NewReport,
        responses={204: None, **refusals(Forbidden, NotFound)},
    )
    def post(self, request: Request, player: str) -> Response:
        form, reporter = body(request, NewReport), caller(request)
        if form.match:
            loading.visible_match(form.match, viewer=reporter)
        reports.file(
            reporter=reporter, user=_person(player), reason=form.reason, match_id=form.match
        )
        return Response(status=204)


class MyOpponents(APIView):
    @extend_schema(
        operation_id="list_opponents",
        summary="List the people in your last 50 matches, latest first",
        responses={200: OpponentPage},
    )
    def get(self, request: Request) -> Response:
        return Response(OpponentPage(profiles.recent_opponents(viewer=caller(request)), None))


class MyBlocks(APIView):
    @extend_schema(
        operation_id="list_blocks",
        summary="List the people whom you have blocked, newest first",
        parameters=[CursorQuery],
        responses={200: BlockPage},
    )
    def get(self, request: Request) -> Response:
        blocks = caller(request).blocks.select_related("blocked")
        found, more = newest_first(blocks, **query(request, CursorQuery), tie="blocked_id")
        page = [Block(shapes.Player.of(block.blocked), block.created_at) for block in found]
        return Response(BlockPage(page, next_url(request, "cursor", more)))


@extend_schema(parameters=[id_in_path("player")])
class OneBlock(APIView):
    @extend_schema(
        operation_id="block",
        summary="Block a player",
        description="Neither of you can then invite or nudge the other, or be seated with them "
        "by quick match or browsing. They are not told.",
        request=None,
        responses={204: None, **refusals(Forbidden, NotFound, QuotaExceeded)},
    )
    def put(self, request: Request, player: str) -> Response:
        no_body(request)
        blocking.block(user=caller(request), other=_person(player))
        return Response(status=204)

    @extend_schema(
        operation_id="unblock",
        request=None,
        summary="Unblock them",
        responses={204: None, **refusals(NotFound)},
    )
    def delete(self, request: Request, player: str) -> Response:
        no_body(request)
        blocking.unblock(user=caller(request), other_id=path_id(player, of="player"))
        return Response(status=204)
