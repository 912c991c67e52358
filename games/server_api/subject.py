from typing import Annotated

from msgspec import Meta, Struct

from accounts.models import Device, ServerCall, ServerKey, User
from games.server_api import admin, api, calls, keys
from turnpost.subjects import Subject
from webapi.routing.routes import route

USER = "api/v1/server/users/<external_id>"


class Export(Struct):
    external_id: Annotated[str | None, Meta(description="Who you are to the operator's servers.")]


def export(user: User, asking: Device) -> Export:
    return Export(user.external_id)


SUBJECT = Subject(
    routes=[
        route(USER, put=api.put_server_user, delete=api.delete_server_user),
        route(f"{USER}/token", post=api.add_server_token, delete=api.revoke_server_tokens),
        route("api/v1/server/matches", post=api.start_server_match),
        route("api/v1/server/matches/<id>", get=api.get_server_match),
    ],
    limits=[keys.CALLS],
    admin={ServerKey: admin.ServerKeyAdmin, ServerCall: admin.ServerCallAdmin},
    chores=[calls.delete_old],
    export=export,
)
