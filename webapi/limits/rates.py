"""Rate limits and quotas. An operator changes one by its name, in `TURNPOST_LIMITS`."""

import hashlib
import ipaddress
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from rest_framework.throttling import BaseThrottle

from webapi.limits import counters
from webapi.problems import Malformed, QuotaExceeded, Throttled

MINUTE, HOUR, DAY = 60, 3600, 86400


@dataclass(frozen=True)
class Limit:
    """How often something may be done in so many `seconds`. Its subject lists it.

    A try is counted first and given back afterwards, so parallel ones cannot slip through.
    """

    name: str
    default: int
    what: str
    seconds: int
    is_frequent: bool = False
    """Whether to spare Redis, at the price of refusing a little early."""

    @property
    def times(self) -> int:
        return settings.TURNPOST_LIMITS.get(self.name, self.default)

    def take(self, *, by: object) -> Callable[[], object]:
        """Count one, or refuse. Returns a function that gives it back."""
        if not settings.TURNPOST_THROTTLE:
            return lambda: None
        window, elapsed = divmod(int(time.time()), self.seconds)
        key = "limit:" + hashlib.sha256(f"{self.name}:{window}:{by}".encode()).hexdigest()
        ahead = min(self.times // 200, 15) if self.is_frequent else 0
        count, give_back = counters.increment(key, lifetime=2 * self.seconds, ahead=ahead)
        if count > self.times:
            give_back()
            wait = self.seconds - elapsed
            text = ngettext(
                "Too many {what}. Wait {count} second.",
                "Too many {what}. Wait {count} seconds.",
                wait,
            )
            raise Throttled(text.format(what=_(self.what), count=wait), retry_after=wait)
        return give_back

    @contextmanager
    def counting(self, failure: type[Exception], *, by: object) -> Iterator[None]:
        """Count the block only if it raises `failure`."""
        give_back, failed = self.take(by=by), False
        try:
            yield
        except failure:
            failed = True
            raise
        finally:
            if not failed:
                give_back()

    @contextmanager
    def spending(self, *, by: object) -> Iterator[None]:
        """Count the block only if it succeeds."""
        give_back = self.take(by=by)
        try:
            yield
        except Exception:
            give_back()
            raise


@dataclass(frozen=True)
class Quota:
    """The most of something that a user may have at once. Count under the user's lock."""

    name: str
    default: int
    what: str

    @property
    def most(self) -> int:
        return (
            settings.TURNPOST_LIMITS.get(self.name, self.default)
            if settings.TURNPOST_THROTTLE
            else 10**9
        )

    def has_room(self, *, held: int, more: int = 1) -> bool:
        return not more or held + more <= self.most

    def require_room(self, *, held: int, more: int = 1) -> None:
        if not self.has_room(held=held, more=more):
            text = _("You can have at most {most} {what}, and you have {held}.")
            raise QuotaExceeded(text.format(most=self.most, what=_(self.what), held=held))


def client_address(request: Any) -> str:
    """Give the caller's network, trusting X-Forwarded-For as far as `TURNPOST_PROXIES` says."""
    if settings.TURNPOST_PROXIES and request.META.get("HTTP_X_FORWARDED_FOR") == "":
        # The server blanks a header that is not ASCII, and the proxy's own part with it.
        raise Malformed("The X-Forwarded-For header cannot be read.")
    given = str(BaseThrottle().get_ident(request))
    # Some proxies add the client's port, which changes with each connection.
    with_port = re.fullmatch(r"\[(.+)\](?::\d+)?|([\d.]+):\d+", given)
    try:
        address = ipaddress.ip_address(with_port[1] or with_port[2] if with_port else given)
    except ValueError:
        return str(request.META.get("REMOTE_ADDR"))
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    # One household has a whole /64 of IPv6 addresses.
    return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))
