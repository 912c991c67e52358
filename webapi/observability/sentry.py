"""Sends errors to Sentry. It is told what the log is told, so no token and no hidden card.

Its own integrations would add requests, queries and each exception's message, so they are off.
"""

import json
import logging
from typing import Any

import sentry_sdk
from sentry_sdk.integrations.atexit import AtexitIntegration

from webapi.observability.logs import JsonFormatter


class Handler(logging.Handler):
    def __init__(self, dsn: str, release: str) -> None:
        super().__init__(logging.ERROR)
        self.formatter = JsonFormatter()
        sentry_sdk.init(
            dsn,
            release=release,
            default_integrations=False,
            auto_enabling_integrations=False,
            integrations=[AtexitIntegration(callback=lambda *_: None)],
            data_collection={"stack_frame_variables": False},
            before_send=_without_messages,
        )

    def emit(self, record: logging.LogRecord) -> None:
        line = json.loads(self.format(record))
        tags = {name: line[name] for name in ("logger", "route", "request_id") if name in line}
        if record.exc_info and (error := record.exc_info[1]):
            extras = {name: line[name] for name in ("message", "error")}
            sentry_sdk.capture_exception(error, tags=tags, extras=extras)
        else:
            sentry_sdk.capture_message(line["message"], "error", tags=tags)


def _without_messages(event: Any, hint: object) -> Any:
    for exception in event.get("exception", {}).get("values", []):
        exception["value"] = ""
    return event
