"""What an operation can return: a struct for a 200, None for a 204, or an `Answer`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import Any, ClassVar, Generic, TypeVar, cast

import msgspec
from django.http import FileResponse, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.cache import get_conditional_response
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from webapi.routing import etags
from webapi.routing.json import MEDIA_TYPE, encode_in_parts

T = TypeVar("T")

IN_MEMORY_BYTES = 1024 * 1024


class Answer(ABC, Generic[T]):
    """An answer with a status or headers of its own. `T` is its body."""

    status: ClassVar[int] = 200
    parameters: ClassVar[Sequence[OpenApiParameter]] = ()

    @classmethod
    def responses(cls, body: Any) -> dict[Any, Any]:
        """Return its statuses and their bodies, for `extend_schema`."""
        return {cls.status: body}

    @abstractmethod
    def response(self, request: Request) -> HttpResponseBase: ...


@dataclass
class _Json(Answer[T]):
    body: T

    def response(self, request: Request) -> HttpResponseBase:
        return _json(self.body, self.status)


class Created(_Json[T]):
    status = 201


class Accepted(_Json[T]):
    """The answer to a request that waits for somebody else."""

    status = 202


@dataclass
class Repeatable(Answer[T]):
    """A 200 that says whether its `Idempotency-Key` was used before, so that it did nothing."""

    body: T
    is_repeat: bool

    parameters = (
        OpenApiParameter("Idempotent-Replayed", bool, OpenApiParameter.HEADER, response=[200]),
    )

    def response(self, request: Request) -> HttpResponseBase:
        response = _json(self.body, self.status)
        response["Idempotent-Replayed"] = "true" if self.is_repeat else "false"
        return response


@dataclass
class Tagged(Answer[T]):
    """A 200 to a change, with the ETag of what it stored."""

    body: T
    etag: str

    parameters = (OpenApiParameter("ETag", str, OpenApiParameter.HEADER, response=[200]),)

    def response(self, request: Request) -> HttpResponseBase:
        response = _json(self.body, self.status)
        response["ETag"] = self.etag
        return response


@dataclass
class Conditional(Answer[T]):
    """A 200, or a 304 if the caller has it already. A 304 does not call `show`."""

    show: Callable[[], T]
    etag: str

    parameters = (
        OpenApiParameter("If-None-Match", str, OpenApiParameter.HEADER),
        OpenApiParameter("ETag", str, OpenApiParameter.HEADER, response=[200, 304]),
    )

    @classmethod
    def responses(cls, body: Any) -> dict[Any, Any]:
        return {200: body, 304: None}

    def response(self, request: Request) -> HttpResponseBase:
        response = get_conditional_response(request, self.etag) or _json(self.show(), 200)
        held = etags.as_held(self.etag, request.META.get("HTTP_IF_NONE_MATCH", ""))
        response["ETag"] = held or self.etag
        return response


@dataclass
class EventStream(Answer[T]):
    """Server-sent events. The gateway keeps the stream open for the subscription.

    Any other WSGI server sends only `opening`, so that a client which comes back is polling.
    """

    opening: bytes
    subscription: object

    @classmethod
    def responses(cls, body: Any) -> dict[Any, Any]:
        return {(200, "text/event-stream"): body}

    def response(self, request: Request) -> HttpResponseBase:
        unbuffered = {"X-Accel-Buffering": "no"}  # For nginx.
        response = StreamingHttpResponse([self.opening], "text/event-stream", headers=unbuffered)
        if request.method == "GET":
            vars(response)["stream"] = self
        return response


@dataclass
class Large(Answer[T]):
    """A 200 whose body may have iterators in place of lists. It is never in memory whole.

    It is written to a file first, so that a failure is still answered as one, and a slow reader
    holds no thread.
    """

    body: T

    def response(self, request: Request) -> HttpResponseBase:
        file = SpooledTemporaryFile(IN_MEMORY_BYTES)  # noqa: SIM115  (the response closes it)
        for part in encode_in_parts(cast(Mapping[str, Any], self.body)):
            file.write(part)
        size = file.tell()
        file.seek(0)
        if size <= IN_MEMORY_BYTES:
            with file:
                return HttpResponse(file.read(), MEDIA_TYPE)
        return FileResponse(file, content_type=MEDIA_TYPE)


def respond(request: Request, returned: object) -> HttpResponseBase:
    if isinstance(returned, Answer):
        return returned.response(request)
    if returned is not None:
        return _json(returned, 200)
    response = HttpResponse(status=204)
    del response["Content-Type"]
    return response


def _json(body: object, status: int) -> HttpResponse:
    """Render a body as DRF's `Response` would, at less cost."""
    return HttpResponse(msgspec.json.encode(body), MEDIA_TYPE, status)
