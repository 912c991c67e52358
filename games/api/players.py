from django.utils import timezone
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from accounts.models import User
from games.api.base import CONDITIONAL
from games.selectors import players, shapes
from games.services import vacation
from webapi.schemas import Time
from webapi.views import body, no_body


class NewVacation(Struct):
    until: Time


class Vacation(Struct):
    """`until` is null when you are not away. `seconds_left` is the rest of your allowance."""

    until: Time | None
    seconds_left: int

    @classmethod
    def of(cls, user: User) -> "Vacation":
        left = players.vacation_left(viewer=user, now=timezone.now())
        return cls(user.vacation_until, int(left.total_seconds()))


class MyVacation(APIView):
    @extend_schema(
        operation_id="get_vacation", summary="Get your vacation", responses={200: Vacation}
    )
    def get(self, request: Request) -> Response:
        return Response(Vacation.of(caller(request)))

    @extend_schema(
        operation_id="set_vacation",
        summary="Go on vacation now, or move its end",
        description="It stops your clocks in matches that allow it, for up to 30 days in any year.",
        request=NewVacation,
        responses={200: Vacation},
    )
    def put(self, request: Request) -> Response:
        until = body(request, NewVacation).until
        return Response(Vacation.of(vacation.begin(user_id=caller(request).id, until=until)))

    @extend_schema(
        operation_id="end_vacation", request=None, summary="Come back early", responses={204: None}
    )
    def delete(self, request: Request) -> Response:
        no_body(request)
        vacation.come_back(user_id=caller(request).id)
        return Response(status=204)


class MySummary(APIView):
    @extend_schema(
        operation_id="get_summary",
        summary="Get what an app needs on opening",
        parameters=CONDITIONAL,
        responses={200: shapes.Summary, 304: None},
    )
    def get(self, request: Request) -> Response:
        return Response(players.summary(viewer=caller(request)))
