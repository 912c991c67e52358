from games.live import api, limits
from turnpost.subjects import Subject
from webapi.routing.routes import route

SUBJECT = Subject(
    routes=[route("api/v1/me/events", get=api.stream_events)],
    limits=[limits.STREAMS, limits.STREAMS_IN_ALL],
)
