"""How a view is served. An `@operation` declares that itself, and any other view by `in_lane`."""

from collections.abc import Callable
from functools import wraps
from re import Pattern
from typing import Any, NamedTuple, TypeVar, cast

from webapi.http.lanes import CALLER, Lane

V = TypeVar("V", bound=Callable[..., Any])


class Poll(NamedTuple):
    """Lets the gateway answer 304 without running the view."""

    etag: Callable[..., str | None]
    """Takes the caller's device, and any `rows`. Returns the ETag that the view would give."""
    rows: Any = None
    """A `store` query by `match_id`, to read in the same round trip as the device."""
    query: Pattern[str] | None = None
    """The query strings that are surely valid, if the view reads any. Others go to the view."""


class Serving(NamedTuple):
    lane: Lane = CALLER
    compress: bool = False
    poll: Poll | None = None


DEFAULT = Serving()


def of(view: object, method: str | None) -> Serving:
    """Return what a view, as the URL resolver holds it, has declared for a method."""
    declared = getattr(getattr(view, "view_class", view), "serving", {})
    return cast(Serving, declared.get("GET" if method == "HEAD" else method, DEFAULT))


def in_lane(lane: Lane) -> Callable[[V], V]:
    """Decorate a view, which may be a function or a class, so that its changes run in a lane."""

    def declare(view: V) -> V:
        declared: Any = view
        if not isinstance(view, type):  # A copy, since the function may be Django's own.
            declared = wraps(view)(lambda *args, **parts: view(*args, **parts))
        declared.serving = dict.fromkeys(("POST", "PUT", "PATCH", "DELETE"), Serving(lane))
        return cast(V, declared)

    return declare
