from typing import Annotated

from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from games.api.base import IDEMPOTENCY_KEY, MatchView, idempotency_key, match_response
from games.engine.messages import SeatNumber
from games.selectors import shapes
from games.services import courtesies
from games.services.creation import TurnSeconds
from games.services.refusals import MatchNotActive, NotWaitedOn
from webapi.openapi import refusals
from webapi.problems import Forbidden, NotFound, Throttled
from webapi.views import no_body, optional_body

USUAL = (Forbidden, NotFound, MatchNotActive)


class Gift(Struct):
    """By default, a whole turn's time for each opponent who is waited on."""

    seat: SeatNumber | None = None
    seconds: Annotated[TurnSeconds, Meta(examples=[3600])] | None = None


class Pause(MatchView):
    @extend_schema(
        operation_id="pause",
        summary="Propose a pause, or agree to one",
        description="The match is paused when every person still playing has called this.",
        request=None,
        responses={200: shapes.Match, **refusals(*USUAL)},
    )
    def post(self, request: Request, id: str) -> Response:
        no_body(request)
        return match_response(
            request, courtesies.pause(match_id=self.match_id, user=caller(request))
        )


class Resume(MatchView):
    @extend_schema(
        operation_id="resume",
        summary="End a pause, or turn down a proposed one",
        request=None,
        responses={200: shapes.Match, **refusals(*USUAL)},
    )
    def post(self, request: Request, id: str) -> Response:
        no_body(request)
        return match_response(
            request, courtesies.resume(match_id=self.match_id, user=caller(request))
        )


class GiveTime(MatchView):
    @extend_schema(
        operation_id="give_time",
        summary="Add time to an opponent's turn",
        description="With the `Idempotency-Key` of your last gift, it adds nothing more.",
        parameters=[IDEMPOTENCY_KEY],
        request=Gift,
        responses={200: shapes.Match, **refusals(*USUAL, NotWaitedOn)},
    )
    def post(self, request: Request, id: str) -> Response:
        gift = optional_body(request, Gift)
        match = courtesies.give_time(
            match_id=self.match_id,
            user=caller(request),
            to=gift.seat,
            seconds=gift.seconds,
            key=idempotency_key(request),
        )
        return match_response(request, match)


class Nudge(MatchView):
    @extend_schema(
        operation_id="nudge",
        summary="Nudge whoever is waited on",
        description="A match allows one nudge in 12 hours.",
        request=None,
        responses={200: shapes.Match, **refusals(*USUAL, NotWaitedOn, Throttled)},
    )
    def post(self, request: Request, id: str) -> Response:
        no_body(request)
        return match_response(
            request, courtesies.nudge(match_id=self.match_id, user=caller(request))
        )
