from typing import Any

from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from games.api.base import MatchView, match_response
from games.selectors import shapes
from games.services import hosting
from games.services.creation import Names
from games.services.refusals import MatchNotOpen, TooFewPlayers
from webapi.openapi import id_in_path, refusals
from webapi.problems import Forbidden, NotFound, Problem, QuotaExceeded
from webapi.views import body, no_body, path_id


class NewInvitations(Struct):
    invite: Names


def _answers(*more: type[Problem]) -> dict[Any, Any]:
    return {200: shapes.Match, **refusals(Forbidden, NotFound, MatchNotOpen, *more)}


class Start(MatchView):
    @extend_schema(
        operation_id="start_match",
        summary="Start early, as the host",
        description="`seat_count` becomes the number who are seated, and invitations lapse.",
        request=None,
        responses=_answers(TooFewPlayers),
    )
    def post(self, request: Request, id: str) -> Response:
        no_body(request)
        return match_response(request, hosting.start(match_id=self.match_id, user=caller(request)))


class FillWithBots(MatchView):
    @extend_schema(
        operation_id="fill_with_bots",
        summary="Fill the free seats with bots, as the host",
        description="That starts the match, unless a seat is held for somebody.",
        request=None,
        responses=_answers(),
    )
    def post(self, request: Request, id: str) -> Response:
        no_body(request)
        match = hosting.fill_with_bots(match_id=self.match_id, user=caller(request))
        return match_response(request, match)


class Invite(MatchView):
    @extend_schema(
        operation_id="invite",
        summary="Invite people by username, as the host",
        description="Somebody who is seated or invited already is passed over.",
        request=NewInvitations,
        responses=_answers(QuotaExceeded),
    )
    def post(self, request: Request, id: str) -> Response:
        names = body(request, NewInvitations).invite
        match = hosting.invite(match_id=self.match_id, user=caller(request), names=names)
        return match_response(request, match)


class WithdrawInvitation(MatchView):
    @extend_schema(
        operation_id="withdraw_invitation",
        request=None,
        summary="Withdraw an invitation, as the host",
        parameters=[id_in_path("player")],
        responses=_answers(),
    )
    def delete(self, request: Request, id: str, player: str) -> Response:
        no_body(request)
        match = hosting.withdraw_invitation(
            match_id=self.match_id, user=caller(request), player_id=path_id(player, of="player")
        )
        return match_response(request, match)


class RemovePlayer(MatchView):
    @extend_schema(
        operation_id="remove_player",
        request=None,
        summary="Remove a player before the start, as the host",
        description="They cannot join again unless they are invited.",
        parameters=[id_in_path("player")],
        responses=_answers(),
    )
    def delete(self, request: Request, id: str, player: str) -> Response:
        no_body(request)
        match = hosting.remove(
            match_id=self.match_id, user=caller(request), player_id=path_id(player, of="player")
        )
        return match_response(request, match)


class RenewCode(MatchView):
    @extend_schema(
        operation_id="renew_join_code",
        summary="Replace the join code, as the host",
        request=None,
        responses=_answers(),
    )
    def post(self, request: Request, id: str) -> Response:
        no_body(request)
        match = hosting.renew_code(match_id=self.match_id, user=caller(request))
        return match_response(request, match)
