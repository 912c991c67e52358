"""Asks the server for `/healthz` by its public URL, to notice that players cannot get through."""

import logging
import secrets
import ssl
import threading
from functools import cached_property

import httpx2
from django.conf import settings
from django.db import Error, close_old_connections

from config.server.monitoring import MARK
from games.clocks import outages
from webapi.observability import logs, network_errors

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 4
FAILURES_TO_LOG = 3
"""Failures in a row before a warning. One comes at every start, before a worker listens."""

_ERRORS_BY_MARK = {
    "ok": "",
    "ALLOWED_HOSTS": "Requests come with a Host header that is not in ALLOWED_HOSTS.",
    "TURNPOST_HTTPS_ONLY": (
        "Requests come without `X-Forwarded-Proto: https`, so TURNPOST_HTTPS_ONLY redirects them."
    ),
}


class Probe:
    def __init__(self) -> None:
        self._url: str = settings.TURNPOST_PUBLIC_URL if settings.TURNPOST_PROBE else ""
        self._stopped = threading.Event()
        self._is_watched = False
        self._failures = 0

    def start(self) -> None:
        threading.Thread(target=self._run, name="probe", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def look(self) -> None:
        """Probe once, and record what came of it."""
        if not self._is_watched:
            outages.watch_public_url(self._url)
            self._is_watched = True
        if not self._url:
            self.stop()
        elif error := self._ask():
            self._failures += 1
            if self._failures == FAILURES_TO_LOG:
                logger.warning("TURNPOST_PUBLIC_URL does not reach this server. %s", error)
            outages.note_public_failure(self._url, error)
        else:
            if self._failures >= FAILURES_TO_LOG:
                logger.warning("TURNPOST_PUBLIC_URL reaches this server now.")
            self._failures = 0
            outages.note_public_url(self._url)

    @cached_property
    def _certificates(self) -> ssl.SSLContext:
        return httpx2.create_ssl_context()

    def _ask(self) -> str:
        """Return the reason why a move would not get through, or nothing if it would."""
        try:
            # On a new connection, as a player's would be, and past no proxy for outgoing requests.
            with httpx2.stream(
                "GET",
                f"{self._url}/healthz?{secrets.token_hex(8)}",  # No cache has this one.
                timeout=TIMEOUT_SECONDS,
                verify=self._certificates,
                trust_env=False,
            ) as answer:
                if answer.status_code == 200 and answer.headers.get(MARK) in _ERRORS_BY_MARK:
                    return _ERRORS_BY_MARK[answer.headers[MARK]]
                return f"Something other than Turnpost answered, with {answer.status_code}."
        except (httpx2.HTTPError, httpx2.InvalidURL, UnicodeError) as error:
            return network_errors.in_words(error)

    def _run(self) -> None:
        while not self._stopped.is_set():
            try:
                self.look()
            except Error as error:
                logger.error("The probe cannot be recorded. %s", logs.describe(error))
            except Exception:
                logger.exception("The probe failed, and will try again.")
            close_old_connections()
            self._stopped.wait(min(settings.TURNPOST_SWEEP_SECONDS, 5))
