from msgspec import Struct

from accounts.app_data import api, values
from accounts.models import Device, User
from turnpost.subjects import Subject
from webapi.routing.routes import route


class Export(Struct):
    app_data: list[api.DataValue]


def export(user: User, asking: Device) -> Export:
    return Export(api.all_of(user))


SUBJECT = Subject(
    routes=[
        route("api/v1/me/data", get=api.list_data),
        route("api/v1/me/data/<key>", get=api.get_data, put=api.set_data, delete=api.delete_data),
    ],
    limits=[values.KEYS],
    export=export,
    erase_at_once=lambda user: user.app_values.all().delete(),
)
