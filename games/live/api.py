"""The route of the live stream."""

from typing import Annotated, TypeAlias
from uuid import UUID

from msgspec import Meta, Struct
from rest_framework.request import Request

from accounts.devices.callers import DeviceWithRevision
from games.live import events
from games.live.subscriptions import Subscription
from games.matches import loading
from webapi.limits.rates import client_address
from webapi.problems import Forbidden, NotFound
from webapi.routing.answers import EventStream
from webapi.routing.fields import Id
from webapi.routing.inputs import Query
from webapi.routing.routes import operation

# Some tools check the whole stream against this, and others each event.
_EITHER = {"anyOf": [{"type": "string"}, {"type": "object"}]}
Events: TypeAlias = Annotated[str, Meta(extra_json_schema=_EITHER)]


class EventsQuery(Struct, frozen=True):
    watch: Annotated[
        UUID | None,
        Id(required=False, help_text="A public match, or your child's, to hear of too."),
    ]


@operation("Hear of changes as they happen", errors=[Forbidden, NotFound])
def stream_events(
    request: Request, device: DeviceWithRevision, query: Query[EventsQuery]
) -> EventStream[Events]:
    """Server-sent events that say what to fetch again: `ready` (all that you show), `match` (with
    its `id` and `version`) and `inbox`. If the stream ends, open it again after its `retry`."""
    subscription = Subscription(
        device.id, device.user_id, vars(device)["revision"], client_address(request)
    )
    if query.watch:
        match = loading.visible_match(query.watch, viewer=device.user)
        # Whoever is in a private one hears of it as their own, and only while they are in it.
        if match.is_public or not match.is_for(device.user):
            subscription.watch, subscription.watch_revision = match.id, match.revision
            subscription.watches_as_guardian = not match.is_public
    return EventStream(events.retry_within(5) + events.READY, subscription)
