"""The ways in which a row is not sent. Any other exception is tried again, with back-off."""

from datetime import datetime, timedelta


class Needless(Exception):
    """There is nothing left to send. The row is dropped."""


class Held(Exception):
    """The row is not wanted yet. That is no failure, and it does not age meanwhile."""

    def __init__(self, reason: str, *, until: datetime) -> None:
        super().__init__(reason)
        self.until = until


class Refused(Exception):
    """A refusal that is worth another try: it may pass, or the operator may mend it."""


class TryLater(Exception):
    """The other side has said when to come back."""

    def __init__(self, reason: str, *, after: timedelta) -> None:
        super().__init__(reason)
        self.after = after


class TooFast(TryLater):
    """The other side asks us to slow down. This uses up none of the row's tries."""


class Undeliverable(Exception):
    """The row has failed for good, since trying again would not help."""
