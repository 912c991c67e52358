"""The ways out: one module each."""

from functools import cache

from django.conf import settings

from accounts.notifications.channels.base import Channel
from accounts.notifications.channels.email import Email

EMAIL = "email"


def configured() -> list[str]:
    return [EMAIL, *(name for name, config in settings.TURNPOST_PUSH.items() if config)]


@cache
def get(name: str) -> Channel:
    """One for the process, so that connections and credentials are reused."""
    # Imported here, so that a web worker does not load an HTTP client that it never uses.
    from accounts.notifications.channels.apns import Apns
    from accounts.notifications.channels.fcm import Fcm

    if name == EMAIL:
        return Email()
    channel: Channel = {"fcm": Fcm, "apns": Apns}[name](**settings.TURNPOST_PUSH[name] or {})
    return channel
