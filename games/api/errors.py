"""What follows from a failed request: staff can find its match, and a full disk holds clocks."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.db import Error
from django.http import HttpResponse
from rest_framework.permissions import SAFE_METHODS

from games.clocks import room
from games.matches.locking import lock
from webapi import errors
from webapi.problems import Problem


def exception_handler(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    # A read can fill the disk by itself, with a large sort, and then gives the room back.
    if context["request"].method not in SAFE_METHODS:
        room.hold_clocks_if_lacking(error)
    response = errors.exception_handler(error, context)
    if response is None and (given := context["kwargs"].get("id")):
        # The first error is the one to log.
        with suppress(Error, Problem, ValueError), lock(UUID(given.strip())) as locked:
            locked.match.clock_failures = max(locked.match.clock_failures, 1)
    return response
