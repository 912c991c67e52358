"""Tells the scheduler that a web server can take moves. While none does, the clocks are held."""

import logging
import threading
import time

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import Error, connection
from django.http import HttpRequest, HttpResponseBase

from games.clocks import outages, room
from webapi.observability import logs

logger = logging.getLogger(__name__)

_thread: threading.Thread | None = None
_stopped = threading.Event()


class OtherServersHandler(WSGIHandler):
    """Tells the scheduler once a minute that another WSGI server is serving, with no heartbeat."""

    _record_again_at = 0.0

    def get_response(self, request: HttpRequest) -> HttpResponseBase:
        if (now := time.monotonic()) >= self._record_again_at:
            self._record_again_at = now + 60
            _try_to_write()
        return super().get_response(request)


def start() -> None:
    """Begin beating, on a thread of its own, since a server that is only busy is not down."""
    global _thread
    _thread = threading.Thread(target=_run, name="heartbeat", daemon=True)
    _thread.start()


def stop() -> None:
    _stopped.set()


def write() -> None:
    """Show that a move could be stored now, or raise the database's error."""
    room.prove()
    if _thread:
        outages.note_web_server()
    else:
        # Another WSGI server may stop its processes when they are idle, so it gets no heartbeat.
        outages.stop_watching_web_servers()


def _try_to_write() -> None:
    try:
        write()
    except Error as error:
        logger.error("The database cannot be written to. %s", logs.describe(error))


def _run() -> None:
    while not _stopped.is_set():
        _try_to_write()
        connection.close_if_unusable_or_obsolete()
        _stopped.wait(min(settings.TURNPOST_SWEEP_SECONDS, 5) / 2)
