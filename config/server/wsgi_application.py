"""Django's WSGI handler, for a server that writes no heartbeat of its own."""

import time

from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest, HttpResponseBase

from config.server import heartbeat


class Application(WSGIHandler):
    """Records once a minute that it is serving, so that the scheduler waits for no heartbeat."""

    _record_again_at = 0.0

    def get_response(self, request: HttpRequest) -> HttpResponseBase:
        if (now := time.monotonic()) >= self._record_again_at:
            self._record_again_at = now + 60
            heartbeat.try_to_write()
        return super().get_response(request)
