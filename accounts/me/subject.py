from typing import Annotated

from msgspec import Meta, Struct

from accounts import schemas
from accounts.me import api, avatars
from accounts.models import Device, FormerName, User
from turnpost.subjects import Subject
from webapi.routing.routes import route


class Export(Struct):
    user: schemas.User
    generated_name: str
    former_names: list[str]
    seen_language: Annotated[str, Meta(description="The one that your app last asked for.")]


def export(user: User, asking: Device) -> Export:
    return Export(
        user=schemas.User.of(user),
        generated_name=user.generated_name,
        former_names=[former.name for former in user.former_names.order_by("id")],
        seen_language=user.seen_language,
    )


SUBJECT = Subject(
    routes=[
        route("api/v1/me/generated_name", post=api.draw_generated_name),
        route("api/v1/me/terms", put=api.accept_terms),
    ],
    limits=[avatars.CHANGES],
    chores=[FormerName.objects.delete_old],
    export=export,
    erase_at_once=lambda user: user.former_names.all().delete(),
)
