"""Apple's and Google's public keys, which each process keeps through a provider's outage."""

import logging
import math
import threading
import time
from functools import cache
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from webapi.problems import Unavailable

if TYPE_CHECKING:
    from jwt import PyJWK

logger = logging.getLogger(__name__)

FRESH_SECONDS = 3600
KEPT_SECONDS = 24 * 3600
"""How old keys may get while fetching fails. The provider may have withdrawn one meanwhile."""
COOL_DOWN_SECONDS = 10
"""The least time from one fetch to the next, whether it failed or not."""
FETCH_TIMEOUT_SECONDS = 3


class Keys:
    def __init__(self, url: str) -> None:
        self._url = url
        self._keys: dict[str, PyJWK] = {}
        self._fetched_at = self._tried_at = -math.inf
        self._fetching = threading.Lock()

    def find(self, key_id: str) -> "PyJWK | None":
        """Give that key, or None if the provider has just said that it has no such key.

        If it cannot be asked now, an unknown key may be a new one, so this raises `Unavailable`.
        """
        asked_at = time.monotonic()
        if key := self._kept(key_id, FRESH_SECONDS):
            return key
        # Whoever can do with an old key does not wait for another thread's fetch.
        if self._fetching.acquire(blocking=not self._kept(key_id, KEPT_SECONDS)):
            try:
                if time.monotonic() >= self._tried_at + COOL_DOWN_SECONDS:
                    self._fetch()
            finally:
                self._fetching.release()
        if (key := self._kept(key_id, KEPT_SECONDS)) or self._fetched_at >= asked_at:
            return key
        problem = Unavailable(_("The provider's keys cannot be fetched. Try again shortly."))
        wait = self._tried_at + COOL_DOWN_SECONDS - time.monotonic()
        problem.headers = {"Retry-After": str(max(1, math.ceil(wait)))}
        raise problem

    def _kept(self, key_id: str, seconds: float) -> "PyJWK | None":
        return self._keys.get(key_id) if time.monotonic() < self._fetched_at + seconds else None

    def _fetch(self) -> None:
        import jwt  # Slow to import, and many servers have no provider.

        client = jwt.PyJWKClient(self._url, cache_jwk_set=False, timeout=FETCH_TIMEOUT_SECONDS)
        try:
            self._keys = {str(key.key_id): key for key in client.get_signing_keys()}
            self._fetched_at = time.monotonic()
        except (jwt.PyJWTError, OSError, ValueError) as error:
            logger.warning("The keys at %s could not be read: %s", self._url, error)
        finally:
            self._tried_at = time.monotonic()


@cache
def at(url: str) -> Keys:
    return Keys(url)
