"""Logs as JSON lines, which hold no token and no hidden card.

So a line names a request's route rather than its path, and an exception's type and frames but not
its message, which may quote a row or a card.
"""

import logging
import traceback
from contextlib import suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

import msgspec
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest

REQUEST_ID = "turnpost.request_id"
request_id: ContextVar[str] = ContextVar("request_id", default="")


def route_of(request: HttpRequest) -> str:
    return f"/{request.resolver_match.route}" if request.resolver_match else "unrouted"


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if isinstance(request := getattr(record, "request", None), HttpRequest):
            # Django's own messages quote the path.
            line["message"] = f"Answered {vars(record).get('status_code')}"
            line["route"] = route_of(request)
            line["request_id"] = request.META.get(REQUEST_ID)
            if found := request.resolver_match:
                with suppress(KeyError, ValueError):  # Any other text might be a secret.
                    line["id"] = UUID(str(found.kwargs["id"]).strip())
        if current := request_id.get():
            line["request_id"] = current
        if record.exc_info and (error := record.exc_info[1]):
            line["message"] = line["message"].replace(repr(error), type(error).__name__)
            line["error"] = describe(error)
            line["frames"] = [
                f"{frame.filename}:{frame.lineno} {frame.name}"
                for frame in traceback.extract_tb(error.__traceback__)
            ]
        return msgspec.json.encode(line, enc_hook=str).decode()


def describe(error: BaseException) -> str:
    name = type(error).__name__
    # These are about a connection, and their first line quotes no data.
    if isinstance(error, OperationalError | InterfaceError | ConnectionError):
        return f"{name}: {str(error).strip().partition(chr(10))[0]}"
    return name
