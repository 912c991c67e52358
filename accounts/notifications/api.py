from typing import Annotated, Any
from uuid import UUID

from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from accounts.devices.callers import Caller, CallingDevice
from accounts.notifications import inbox, kinds, push_addresses, wording
from accounts.notifications.push_addresses import PushAddress
from webapi.routing.inputs import Body, OptionalBody, Query
from webapi.routing.paging import MAX_PAGE_SIZE, Next, next_url
from webapi.routing.routes import operation
from webapi.routing.schemas import Schema, Time


class Notification(Struct):
    """`text` is in your language. To word it yourself, `message` says which text it is."""

    id: UUID
    kind: str
    match: UUID | None
    text: str
    created_at: Time
    read: bool
    message: Annotated[str | None, Meta(examples=["your_turn"])]
    params: Annotated[dict[str, Any], Meta(description="What the text names. People are ids.")]


class NotificationPage(Struct):
    results: list[Notification]
    next: Next


class ReadNotifications(Struct):
    """With no `ids`, all are marked."""

    ids: Annotated[list[UUID], Meta(max_length=MAX_PAGE_SIZE)] | None = None


@operation("Read your inbox, newest first", compress=True)
def list_notifications(
    request: Request, user: Caller, query: Query[inbox.InboxQuery]
) -> NotificationPage:
    notices, more = inbox.page(viewer=user, query=query)
    page = [
        Notification(
            n.public_id, n.kind, n.match, words.body, n.created_at, n.read, n.message, n.params
        )
        for n, words in zip(notices, wording.of(notices), strict=True)
    ]
    link = next_url(request, "cursor", more)
    # The first release's OpenAPI document tells apps to take `before` from this link.
    return NotificationPage(page, link and replace_query_param(link, "before", str(page[-1].id)))


@operation("Mark notifications read")
def mark_read(user: Caller, body: OptionalBody[ReadNotifications]) -> None:
    inbox.mark_read(viewer=user, ids=body.ids)


@operation("Have pushes sent to this device")
def register_push(device: CallingDevice, body: Body[PushAddress]) -> None:
    push_addresses.register(device=device, form=body)


@operation("Stop them")
def unregister_push(device: CallingDevice) -> None:
    push_addresses.unregister(device=device)


def add_kinds(result: Schema, **context: Any) -> Schema:
    """List every subject's kinds in the OpenAPI document, as a hook of drf-spectacular."""
    names = {"enum": list(kinds.in_inbox()), "type": "string"}
    schemas = result["components"]["schemas"]
    schemas["Notification"]["properties"]["kind"] = names
    schemas["Preferences"]["properties"]["channels"]["propertyNames"] = names
    return result
