"""Refusals. Each becomes an RFC 9457 problem document with a stable `code`.

A refusal's docstring is the `detail` of its example in the OpenAPI document.
"""

from collections.abc import Sequence
from http import HTTPStatus
from typing import Annotated, ClassVar
from uuid import UUID

import msgspec
from django.http import HttpResponse
from django.utils.translation import gettext_noop

from webapi.observability import logs

MEDIA_TYPE = "application/problem+json"
BUSY_MATCH = gettext_noop("The match is busy. Try again shortly.")
BUSY_DATABASE = gettext_noop("The database is busy with another change. Try again shortly.")


class FieldError(msgspec.Struct, frozen=True):
    """`field` is a dotted path, such as `clock.turn_seconds`; it is empty for the whole body."""

    field: str
    code: str
    message: str


class ProblemDetails(msgspec.Struct, kw_only=True, omit_defaults=True):
    """An RFC 9457 problem. `errors` comes with `invalid`, and `reason` with `illegal_action`.

    A `forbidden` may have a `reason` too: `sign_in_again`, or `missing_friendship` with `players`.
    So may `wrong_credentials`: `account_closed`. The server API has a few of its own.
    """

    type: str
    title: str
    status: int
    code: str
    detail: str
    errors: list[FieldError] = []
    reason: str = ""
    players: Annotated[list[UUID], msgspec.Meta(description="Whom it is about.")] = []
    request_id: Annotated[str, msgspec.Meta(description="Finds it in the server's log.")] = ""


class Problem(Exception):
    status: ClassVar[int]
    code: ClassVar[str]
    headers: dict[str, str] = {}
    errors: Sequence[FieldError] = ()

    def __init__(self, detail: str, *, reason: str = "", players: Sequence[UUID] = ()) -> None:
        super().__init__(detail)
        self.detail, self.reason, self.players = detail, reason, players

    @property
    def in_words(self) -> str:
        """The detail without the API's field names, for a page."""
        return " ".join(error.message for error in self.errors) or self.detail

    def response(self) -> HttpResponse:
        document = ProblemDetails(
            type="about:blank",
            title=HTTPStatus(self.status).phrase,
            status=self.status,
            code=self.code,
            detail=self.detail,
            errors=list(self.errors),
            reason=self.reason,
            players=list(self.players),
            request_id=logs.request_id.get(),
        )
        body = msgspec.json.encode(document)
        return HttpResponse(body, MEDIA_TYPE, self.status, headers=self.headers)


class Malformed(Problem):
    """The body is not JSON."""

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
    """This token is unknown or dead. Sign in again."""

    status, code = 401, "unauthenticated"
    headers = {"WWW-Authenticate": "Bearer"}


class Forbidden(Problem):
    """Only the host, ada, can do that."""

    status, code = 403, "forbidden"


class NotFound(Problem):
    """There is no such match, or it is private and you are not in it."""

    status, code = 404, "not_found"


class MethodNotAllowed(Problem):
    """This route takes GET, not PUT."""

    status, code = 405, "method_not_allowed"


class RequestTimeout(Problem):
    """The body did not arrive within 30 seconds."""

    status, code = 408, "request_timeout"


class QuotaExceeded(Problem):
    """You can have at most 500 matches open or under way, and you have 500."""

    status, code = 409, "quota_exceeded"


class LengthRequired(Problem):
    """Send the body whole, with a Content-Length, rather than in chunks."""

    status, code = 411, "length_required"


class TooLarge(Problem):
    """The body has 70000 bytes, and the limit is 65536."""

    status, code = 413, "too_large"


class UnsupportedMediaType(Problem):
    """Send the body as JSON, with `Content-Type: application/json`."""

    status, code = 415, "unsupported_media_type"


class IdempotencyKeyReused(Problem):
    """You have used this Idempotency-Key with another body."""

    status, code = 422, "idempotency_key_reused"

    def __init__(self) -> None:
        super().__init__("You have used this Idempotency-Key with another body.")


class Throttled(Problem):
    """Too many requests with this token. Wait 12 seconds."""

    status, code = 429, "throttled"

    def __init__(self, detail: str, *, retry_after: int) -> None:
        super().__init__(detail)
        self.headers = {"Retry-After": str(retry_after)}


class ServerError(Problem):
    """The server failed, and has logged the cause."""

    status, code = 500, "server_error"


class Unavailable(Problem):
    """The database cannot be reached. Try again shortly."""

    status, code = 503, "unavailable"
    headers = {"Retry-After": "2"}
