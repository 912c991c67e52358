"""The channels that notices go out by: mail, FCM and APNs. Each has one sender."""

from functools import cache
from typing import TYPE_CHECKING, Final

from django.conf import settings

if TYPE_CHECKING:
    from accounts.notifications.channels.base import Channel

EMAIL: Final = "email"


def for_push() -> list[str]:
    return [name for name, config in settings.TURNPOST_PUSH.items() if config]


def senders() -> list["Channel"]:
    return [get(name) for name in (EMAIL, *for_push())]


@cache
def get(name: str) -> "Channel":
    """Give a channel's one sender in this process, so connections and credentials are reused."""
    # Imported here, so that a web worker does not load what it never uses.
    from accounts.notifications.channels.apns import Apns
    from accounts.notifications.channels.email import Email
    from accounts.notifications.channels.fcm import Fcm

    if name == EMAIL:
        return Email()
    channel: Channel = {"fcm": Fcm, "apns": Apns}[name](**settings.TURNPOST_PUSH[name] or {})
    return channel
