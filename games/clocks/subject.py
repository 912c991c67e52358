from msgspec import Struct

from accounts.models import Device, User
from games.clocks import api, call_off, pause
from games.models import Outage
from turnpost.subjects import Subject
from webapi.routing.routes import route
from webapi.routing.schemas import Time


class ExportedVacation(Struct):
    start: Time
    end: Time


class Export(Struct):
    vacations: list[ExportedVacation]


def export(user: User, asking: Device) -> Export:
    return Export([ExportedVacation(v.start, v.end) for v in user.vacations.order_by("id")])


def erase(user: User) -> None:
    user.vacations.all().delete()


_BY_STAFF = {Outage: "It is the server's record of which member of staff gave time back."}

SUBJECT = Subject(
    routes=[
        route("api/v1/matches/<id>/pause", post=api.pause),
        route("api/v1/matches/<id>/resume", post=api.resume),
        route("api/v1/matches/<id>/call_off", post=api.call_off, delete=api.take_back_call_off),
        route("api/v1/matches/<id>/give_time", post=api.give_time),
        route("api/v1/matches/<id>/nudge", post=api.nudge),
        route(
            "api/v1/me/vacation",
            get=api.get_vacation,
            put=api.set_vacation,
            delete=api.end_vacation,
        ),
    ],
    reactions=[call_off.follow_change, pause.follow_change],
    export=export,
    erase=erase,
    not_exported=_BY_STAFF,
    not_erased=_BY_STAFF,
)
