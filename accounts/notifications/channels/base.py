"""What a channel does, and the ways in which a send can fail."""

from datetime import datetime, timedelta
from typing import Protocol

from accounts.notifications.models import Delivery


class Channel(Protocol):
    def send(self, delivery: Delivery) -> None:
        """Any exception but these below is tried again, with the usual back-off."""


class TryLater(Exception):
    def __init__(self, reason: str, *, after: timedelta) -> None:
        super().__init__(reason)
        self.after = after


class Needless(Exception):
    """There turns out to be nothing to say."""


class Undeliverable(Exception):
    """Trying again would not help."""


class DeadAddress(Undeliverable):
    def __init__(self, reason: str, *, since: datetime) -> None:
        super().__init__(reason)
        self.since = since
