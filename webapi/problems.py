"""Refusals. Each becomes an RFC 9457 problem document with a stable `code`."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import ClassVar

import msgspec
from django.http import HttpResponse

MEDIA_TYPE = "application/problem+json"


class FieldError(msgspec.Struct, frozen=True):
    """`field` is a dotted path, such as `clock.turn_seconds`; it is empty for the whole body."""

    field: str
    code: str
    message: str


class ProblemDetails(msgspec.Struct, kw_only=True, omit_defaults=True):
    """An RFC 9457 problem. `errors` comes with `invalid`, and `reason` with `illegal_action`."""

    type: str
    title: str
    status: int
    code: str
    detail: str
    errors: list[FieldError] = []
    reason: str = ""


class Problem(Exception):
    status: ClassVar[int]
    code: ClassVar[str]
    headers: dict[str, str] = {}
    errors: Sequence[FieldError] = ()

    def __init__(self, detail: str, *, reason: str = "") -> None:
        super().__init__(detail)
        self.detail = detail
        self.reason = reason

    def response(self) -> HttpResponse:
        document = ProblemDetails(
            type="about:blank",
            title=HTTPStatus(self.status).phrase,
            status=self.status,
            code=self.code,
            detail=self.detail,
            errors=list(self.errors),
            reason=self.reason,
        )
        body = msgspec.json.encode(document)
        return HttpResponse(body, MEDIA_TYPE, self.status, headers=self.headers)


class Malformed(Problem):
    status, code = 400, "malformed"


class Invalid(Problem):
    status, code = 400, "invalid"

    def __init__(self, errors: Sequence[FieldError]) -> None:
        super().__init__(" ".join(f"{e.field or 'The body'}: {e.message}" for e in errors))
        self.errors = errors

    @classmethod
    def field(cls, field: str, code: str, message: str) -> "Invalid":
        return cls([FieldError(field, code, message)])


class Unauthenticated(Problem):
    status, code = 401, "unauthenticated"
    headers = {"WWW-Authenticate": "Bearer"}


class Forbidden(Problem):
    status, code = 403, "forbidden"


class NotFound(Problem):
    status, code = 404, "not_found"


class MethodNotAllowed(Problem):
    status, code = 405, "method_not_allowed"


class RequestTimeout(Problem):
    status, code = 408, "request_timeout"


class LengthRequired(Problem):
    status, code = 411, "length_required"


class TooLarge(Problem):
    status, code = 413, "too_large"


class UnsupportedMediaType(Problem):
    status, code = 415, "unsupported_media_type"


class Throttled(Problem):
    status, code = 429, "throttled"

    def __init__(self, detail: str, *, retry_after: int) -> None:
        super().__init__(detail)
        self.headers = {"Retry-After": str(retry_after)}


class ServerError(Problem):
    status, code = 500, "server_error"


class Unavailable(Problem):
    status, code = 503, "unavailable"
    headers = {"Retry-After": "2"}
