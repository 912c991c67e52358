"""DRF's exception handler. It holds the clocks when a write finds the disk full."""

from typing import Any

from django.http import HttpResponse
from rest_framework.permissions import SAFE_METHODS

from games.clocks import room
from webapi import errors


def exception_handler(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    # A read can fill the disk by itself, with a large sort, and then gives the room back.
    if context["request"].method not in SAFE_METHODS:
        room.hold_clocks_if_lacking(error)
    return errors.exception_handler(error, context)
